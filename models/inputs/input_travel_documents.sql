-- One row per accepted row of each committed run, except reversed runs.
-- Generated from loader/landing/catalog/travel-documents.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_travel_documents')
    ) }}

)

select
    organization_id,
    record_type,
    document_type,
    supplier_ref,
    cast(snapshot_at as {{ bridgehead.type_instant() }}) as snapshot_at,
    supplier_code,
    record_locator,
    airline_locator,
    booking_reference,
    record_id,
    cast(is_removed as boolean) as is_removed,
    supplier_status,
    passenger_name,
    passenger_type,
    cast(passenger_count as integer) as passenger_count,
    carrier_code,
    flight_number,
    operating_carrier_code,
    origin_code,
    destination_code,
    cast(departure_date as date) as departure_date,
    {{ bridgehead.as_time(adapter.quote('departure_time')) }} as departure_time,
    cast(arrival_date as date) as arrival_date,
    {{ bridgehead.as_time(adapter.quote('arrival_time')) }} as arrival_time,
    booking_class,
    ticket_number,
    primary_ticket_number,
    cast(issue_date as date) as issue_date,
    fare_basis,
    currency_code,
    cast(base_amount as decimal(18, 4)) as base_amount,
    cast(tax_amount as decimal(18, 4)) as tax_amount,
    cast(total_amount as decimal(18, 4)) as total_amount,
    cast(expires_at as {{ bridgehead.type_instant() }}) as expires_at,
    _run_id,
    _row,
    _line,
    _load_id
from sent
