-- One row per row of bookings.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
select
    packages.organization_id,
    sent.bookingId as booking_id,
    sent.bookingReference as booking_reference,
    sent.bookingStatus as booking_status,
    {{ as_instant(unless_zero_date('sent.bookedAt')) }} as booked_at,
    {{ as_instant(unless_zero_date('sent.cancelledAt')) }} as cancelled_at,
    sent.currencyCode as currency_code,
    cast(sent.subtotalAmount as decimal(18, 6)) as subtotal_amount,
    cast(sent.taxAmount as decimal(18, 6)) as tax_amount,
    cast(sent.totalAmount as decimal(18, 6)) as total_amount,
    cast(sent.balanceDueAmount as decimal(18, 6)) as balance_due_amount,
    {{ as_instant(unless_zero_date('sent.lastDateModifiedAt')) }} as last_date_modified_at,
    sent._load_id,
    packages.package_id as _package_id,
    sent._row
from {{ source('databridge', 'bookings') }} as sent
inner join {{ ref('stg_packages') }} as packages on sent._load_id = packages.load_id
