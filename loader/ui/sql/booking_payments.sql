select
    occurred_date,
    transaction_id,
    method_name,
    transaction_status,
    currency_code,
    signed_amount
from bi.fct_transactions
where organization_id = $organization and booking_id = $booking
order by occurred_date, _row
limit 500
