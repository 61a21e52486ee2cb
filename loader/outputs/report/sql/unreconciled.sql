select
    organization_id,
    currency_code,
    item_type,
    problem,
    age_band,
    count(*) as item_count,
    sum(open_amount) as open_amount
from finance.reconciliation_exceptions
group by all
order by all
