-- One row per booking_id, as last imported.
-- Generated from loader/landing/catalog/historical-bookings.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_historical_bookings'),
        key=['booking_id']
    ) }}

)

select
    organization_id,
    booking_id,
    booking_reference,
    customer_id,
    supplier_id,
    offering_id,
    channel_id,
    cast(booked_date as date) as booked_date,
    cast(travel_date as date) as travel_date,
    cast(cancelled_date as date) as cancelled_date,
    booking_status,
    cast(guest_count as integer) as guest_count,
    currency_code,
    cast(subtotal_amount as decimal(18, 4)) as subtotal_amount,
    cast(tax_amount as decimal(18, 4)) as tax_amount,
    cast(total_amount as decimal(18, 4)) as total_amount,
    cast(balance_due_amount as decimal(18, 4)) as balance_due_amount,
    _run_id,
    _row,
    _line,
    _load_id
from sent
