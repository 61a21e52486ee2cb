-- Warns when a total is not the subtotal plus tax. Zaui does not promise that it is, and the total is used as sent.
{{ config(severity='warn') }}

{% set added = widened('subtotal_amount') ~ ' + coalesce(tax_amount, 0)' %}

select
    organization_id,
    booking_id
from {{ ref('bookings') }}
where
    -- The exact amounts nearly always agree, and are much quicker to compare.
    case
        when total_amount = {{ added }} then false
        else {{ rounded('total_amount') }} is distinct from {{ rounded(added) }}
    end
