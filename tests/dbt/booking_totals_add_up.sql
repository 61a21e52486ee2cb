-- Zaui does not promise this, and the total is used as sent either way.
{{ config(severity='warn') }}

select
    organization_id,
    booking_id
from {{ ref('bookings') }}
where
    {{ rounded('total_amount') }}
    is distinct from {{ rounded(widened('subtotal_amount') ~ ' + coalesce(tax_amount, 0)') }}
