-- One row per booking: its current version, dated in the time zone that the organization has now.
select
    versions.organization_id,
    versions.booking_id,
    versions.booking_key,
    versions.booking_reference,
    versions.booking_status,
    versions.currency_code,
    versions._load_id,
    zones.time_zone,
    coalesce(versions.currency_code, zones.currency_code) as known_currency_code,
    {{ local_date('versions.booked_at', 'zones.time_zone') }} as booked_date,
    {{ local_date('versions.cancelled_at', 'zones.time_zone') }} as cancelled_date,
    versions.booked_at,
    versions.cancelled_at,
    versions.last_date_modified_at,
    versions.is_status_mapped,
    versions.is_cancelled,
    versions.is_limited_to_paid,
    versions.is_unsold,
    versions.exact_tax_amount,
    versions.sent_subtotal_amount,
    versions.sent_tax_amount,
    versions.sent_total_amount,
    versions.sent_balance_amount,
    versions.paid_amount,
    versions.sale_amount,
    versions.subtotal_amount,
    versions.tax_amount,
    versions.total_amount,
    versions.balance_due_amount
from {{ ref('int_booking_versions') }} as versions
inner join {{ ref('bookings') }} as bookings on versions._load_id = bookings._load_id and versions._row = bookings._row
inner join {{ ref('int_time_zones') }} as zones on {{ same('versions', 'zones') }}
