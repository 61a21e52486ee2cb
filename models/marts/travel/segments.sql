-- One row per flight of a booking. An offer's flights are only its fares' route.
with records as (

    select
        *,
        {{ segment_status('supplier_status') }} as segment_status
    from {{ ref('int_travel_records') }}

)

select
    segments.organization_id,
    segments.supplier_ref,
    cast(row_number() over (
        partition by segments.organization_id, segments.supplier_ref
        order by segments.departure_date nulls last, segments._row, segments.record_name
    ) as integer) as segment_number,
    case
        when segments.segment_status != 'flown' and {{ is_cancelled_order('heads.supplier_status') }} then 'cancelled'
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
