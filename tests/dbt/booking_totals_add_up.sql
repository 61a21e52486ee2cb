-- Warns when a total is not the subtotal plus tax. Zaui does not promise that it is, and the total is used as sent.
{{ config(severity='warn') }}

select
    organization_id,
    booking_id
from {{ ref('bookings') }}
where
    {{ rounded('total_amount') }}
    is distinct from {{ rounded(widened('subtotal_amount') ~ ' + coalesce(tax_amount, 0)') }}
