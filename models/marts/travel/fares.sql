-- One row per fare or priced service, of a booking or of an offer.
with records as (

    select * from {{ ref('int_travel_records') }}

),

wholes as (

    select
        organization_id,
        supplier_ref,
        max(record_type = 'offer') as is_offer,
        max(expires_at) as expires_at,
        {{ joined("origin_code || '-' || destination_code", ' ', 'departure_date nulls last, _row') }} as route
    from records
    group by organization_id, supplier_ref

)

select
    fares.organization_id,
    fares.supplier_ref,
    fares.record_name as fare_id,
    wholes.is_offer,
    wholes.expires_at,
    wholes.route,
    fares.passenger_name,
    fares.passenger_type,
    fares.passenger_count,
    fares.fare_basis,
    fares.currency_code,
    fares.base_amount,
    fares.tax_amount,
    fares.total_amount,
    fares.updated_at,
    fares._run_id
from records as fares
inner join wholes on {{ same('fares', 'wholes', ['supplier_ref']) }}
where fares.record_type = 'fare'
