-- One row per current booking, offer, passenger, flight, ticket and fare. The newest complete snapshot is the start.
-- Each newer partial document, such as a schedule change, then replaces only the values that it gives.
{{ config(materialized=bridgehead.for_target('table'), tags=['imports']) }}

{% set values = [
    'supplier_code', 'record_locator', 'airline_locator', 'booking_reference', 'supplier_status', 'passenger_name',
    'passenger_type', 'passenger_count', 'carrier_code', 'flight_number', 'operating_carrier_code', 'origin_code',
    'destination_code', 'departure_date', 'departure_time', 'arrival_date', 'arrival_time', 'booking_class',
    'ticket_number', 'primary_ticket_number', 'issue_date', 'fare_basis', 'expires_at'
] %}
{% set price = ['currency_code', 'base_amount', 'tax_amount', 'total_amount'] %}

with sent as (

    select
        documents.*,
        coalesce(documents.snapshot_at, runs.created_at) as stated_at,
        documents.document_type in ('booking', 'offer') as is_whole,
        coalesce(statuses.segment_status, '') != 'cancelled' as is_live,
        case
            when documents.record_type in ('pnr', 'offer') then ''
            when documents.record_type = 'ticket' then documents.ticket_number
            when documents.record_type = 'segment'
                then concat_ws('|', documents.origin_code, documents.destination_code, documents.departure_date)
            else coalesce(documents.record_id, cast(documents._row as string))
        end as record_name
    from {{ ref('input_travel_documents') }} as documents
    inner join {{ ref('stg_import_runs') }} as runs on documents._run_id = runs.run_id
    left join {{ ref('int_supplier_statuses') }} as statuses on {{ same('documents', 'statuses', ['supplier_status']) }}
    where documents.record_type != 'coupon' and {{ has_travel_documents() }}

),

-- A partial document can name its booking by reference, locator or ticket number, unless two bookings share it.
aliases as (

    select
        organization_id,
        word,
        case when max(word = supplier_ref) then word when count(distinct supplier_ref) = 1 then min(supplier_ref) end
            as supplier_ref
    from (
        {% for word in ['supplier_ref', 'record_locator', 'airline_locator', 'ticket_number'] %}
            select
                organization_id,
                supplier_ref,
                {{ word }} as word
            from sent
            where document_type = 'booking' and record_type in ('pnr', 'ticket')
            {{ 'union' if not loop.last }}
        {% endfor %}
    ) as words
    group by organization_id, word

),

placed as (

    select
        sent.*,
        coalesce(aliases.supplier_ref, sent.supplier_ref) as own_ref,
        -- A snapshot may have two flights on one route and day. A notice updates the first that is not cancelled.
        case
            when sent.is_whole and sent.record_type = 'segment'
                then row_number() over (
                    partition by sent._run_id, sent.supplier_ref, sent.stated_at, sent.record_name
                    order by sent.is_live desc, sent._row asc
                )
            else 1
        end as occurrence
    from sent
    left join aliases on {{ same('sent', 'aliases') }} and sent.supplier_ref = aliases.word and not sent.is_whole

),

ordered as (

    select
        *,
        dense_rank() over (partition by organization_id, own_ref order by stated_at, is_whole, _load_id) as edition,
        row_number() over (
            partition by organization_id, own_ref order by stated_at, is_whole, _load_id, not is_removed, is_live, _row
        ) as place
    from placed

),

marked as (

    select
        *,
        max(case when is_whole then edition end) over (partition by organization_id, own_ref) as whole_edition,
        max(case when total_amount is not null then place end)
            over (partition by organization_id, own_ref, record_type, record_name, occurrence) as priced_place
    from ordered

)

select
    organization_id,
    own_ref as supplier_ref,
    record_type,
    concat(record_name, case when occurrence > 1 then concat('|', occurrence) else '' end) as record_name,
    {% for name in values %}
        max_by({{ name }}, case when {{ name }} is not null then place end) as {{ name }},
    {% endfor %}
    {% for name in price %}
        max(case when place = priced_place then {{ name }} end) as {{ name }},
    {% endfor %}
    max(case when is_whole then stated_at end) as snapshot_at,
    max(stated_at) as updated_at,
    max_by(_run_id, place) as _run_id,
    min_by(_row, place) as _row
from marked
where edition >= coalesce(whole_edition, 0)
group by organization_id, own_ref, record_type, record_name, occurrence
having not max_by(is_removed, place)
