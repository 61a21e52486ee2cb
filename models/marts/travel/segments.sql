-- One row per flight of a booking. The flights of an offer are left out, and appear as `fares.route`.
with records as (

    select
        records.*,
        coalesce(statuses.segment_status, 'unknown') as segment_status,
        statuses.is_booking_cancelled
    from {{ ref('int_travel_records') }} as records
    left join {{ ref('int_supplier_statuses') }} as statuses on {{ same('records', 'statuses', ['supplier_status']) }}

)

select
    segments.organization_id,
    segments.supplier_ref,
    cast(row_number() over (
        partition by segments.organization_id, segments.supplier_ref
        order by segments.departure_date nulls last, segments._row, segments.record_name
    ) as integer) as segment_number,
    case
        when segments.segment_status != 'flown' and heads.is_booking_cancelled then 'cancelled'
        else segments.segment_status
    end as segment_status,
    segments.supplier_status,
    segments.carrier_code,
    segments.flight_number,
    segments.operating_carrier_code,
    segments.origin_code,
    segments.destination_code,
    segments.departure_date,
    segments.departure_time,
    segments.arrival_date,
    segments.arrival_time,
    segments.booking_class,
    segments.updated_at,
    segments._run_id
from records as segments
left join records as heads
    on {{ same('segments', 'heads', ['supplier_ref']) }} and heads.record_type in ('pnr', 'offer')
where segments.record_type = 'segment' and coalesce(heads.record_type, 'pnr') = 'pnr'
