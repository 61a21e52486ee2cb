-- Money in and money out are summed apart, since two open lines do not settle each other.
select
    organization_id,
    currency_code,
    item_type,
    problem,
    count(*) as item_count,
    max(age_days) as age_days,
    sum(greatest(open_amount, 0)) as in_amount,
    sum(greatest(-open_amount, 0)) as out_amount
from finance.reconciliation_exceptions
group by all
order by all
