select
    organization_id,
    currency_code,
    balance_state,
    count(*) as booking_count,
    sum(balance_due_amount) as balance_due_amount
from bi.balances_due
group by all
