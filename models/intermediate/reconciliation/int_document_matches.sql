-- The imported ticket that each document names, and its booking: as a person said, by the reference that it gives,
-- or by its ticket's. A BSP document with none goes by amount and day. A supplier's does not: a cost is not a price.
{{ config(materialized='bridgehead_view') }}

with documents as (

    select * from {{ ref('int_documents') }}

),

bookings as (

    select * from {{ ref('fct_bookings') }}
    where {{ has_imported(['bsp-hot', 'bsp-agtdata', 'arc-report', 'bsp-memos', 'supplier-statement']) }}

),

decisions as (

    select * from {{ ref('int_decisions') }}
    where to_load = {{ forever() }}

),

ticketed as (

    {{ ticket_of_each('documents', 'decisions') }}

),

names as (

    {% for column in ['booking_reference', 'booking_id'] %}
        select
            organization_id,
            booking_key,
            {{ bare(column) }} as word
        from bookings
        {{ 'union' if not loop.last }}
    {% endfor %}

),

stated as (

    select
        documents.item_key,
        decisions.record_key as booking_key,
        1 as precedence
    from documents
    inner join decisions on documents.item_key = decisions.line_key
    union all
    select
        documents.item_key,
        names.booking_key,
        2 as precedence
    from documents
    inner join names on {{ same('documents', 'names') }} and {{ bare('documents.item_reference') }} = names.word
    where names.word != ''
    union all
    select
        ticketed.item_key,
        bookings.booking_key,
        3 as precedence
    from ticketed
    inner join bookings on {{ same('ticketed', 'bookings', ['booking_id']) }}

),

unnamed as (

    select * from documents
    where
        item_type = 'BSP document' and item_reference is null and related_number is null
        and item_key not in (select stated.item_key from stated)
        and item_key not in (select ticketed.item_key from ticketed)

),

unclaimed as (

    select * from bookings
    where booking_key not in (
        select stated.booking_key from stated
        where stated.booking_key is not null
    )

),

found as (

    select
        item_key,
        booking_key,
        precedence
    from stated
    union all
    select
        line_key as item_key,
        record_key as booking_key,
        4 as precedence
    from ({{ by_total_and_day('unnamed', 'unclaimed') }}) as won

),

direct as (

    select
        *,
        min(precedence) over (partition by item_key) as best
    from found

),

candidates as (

    select
        item_key,
        booking_key,
        precedence
    from direct
    union all
    select
        documents.item_key,
        direct.booking_key,
        3 as precedence
    from documents
    inner join documents as tickets
        on
            {{ same('documents', 'tickets') }}
            and coalesce(documents.related_number, documents.ticket_number) = tickets.ticket_number
            and documents.item_key != tickets.item_key
    inner join direct on tickets.item_key = direct.item_key and direct.precedence = direct.best
    where direct.booking_key is not null

),

booked as (

    select
        item_key,
        min(booking_key) as booking_key,
        case min(precedence)
            when 1 then 'confirmed' when 2 then 'reference' when 3 then 'ticket' else 'amount and date'
        end as rule_name
    from (
        select
            *,
            min(precedence) over (partition by item_key) as best
        from candidates
    ) as ranked
    where precedence = best
    group by item_key
    having count(distinct booking_key) = 1

)

select
    coalesce(ticketed.item_key, booked.item_key) as line_key,
    ticketed.ticket_key,
    booked.booking_key,
    case when ticketed.item_key is null then booked.rule_name else 'ticket number' end as rule_name
from booked
full join ticketed on booked.item_key = ticketed.item_key
