select
    organization_id,
    currency_code,
    age_band,
    count(*) as booking_count,
    sum(balance_due_amount) as balance_due_amount
from debts
group by all
