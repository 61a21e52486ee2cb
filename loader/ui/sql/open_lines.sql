select
    item_key,
    item_type,
    account_name,
    item_date,
    currency_code,
    open_amount as amount,
    problem,
    narrative,
    item_reference,
    booking_id
from finance.reconciliation_exceptions
where organization_id = $organization and item_type not in ('payment', 'payout', 'transfer')
order by item_date, item_key
