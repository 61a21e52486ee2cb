-- The Zaui booking that each PNR belongs to. A PNR gets a row only when its references lead to exactly one booking.
-- Our own booking reference outranks the supplier's references.
{{ config(materialized=bridgehead.ephemeral_on_duckdb(), tags=['imports']) }}

with bookings as (

    select * from {{ ref('int_document_bookings') }}
    where {{ has_travel_documents() }}

),

words as (

    {% for word in ['booking_reference', 'supplier_ref', 'record_locator', 'airline_locator'] %}
        select
            organization_id,
            supplier_ref,
            {{ bare(word) }} as word,
            {{ loop.first | lower }} as is_ours
        from {{ ref('int_travel_records') }}
        where record_type = 'pnr'
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

named as (

    select
        words.*,
        bookings.booking_id
    from words
    inner join bookings on {{ same('words', 'bookings') }} and words.word = {{ bare('bookings.booking_reference') }}
    union all
    -- A supplier's order number could equal a booking's ID by chance, so only our own reference is compared with IDs.
    select
        words.*,
        bookings.booking_id
    from words
    inner join bookings on {{ same('words', 'bookings') }} and words.word = {{ bare('bookings.booking_id') }}
    where words.is_ours

),

ranked as (

    select
        *,
        max(is_ours) over (partition by organization_id, supplier_ref) as has_ours
    from named
    where word != ''

)

select
    organization_id,
    supplier_ref,
    min(booking_id) as booking_id
from ranked
where is_ours = has_ours
group by organization_id, supplier_ref
having count(distinct booking_id) = 1
