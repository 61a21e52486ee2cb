select
    organization_id,
    currency_code,
    'cancelled' as kind,
    cast(date_trunc('month', booked_date) as date) as month,
    count(*) as line_count,
    sum(gross_sales_amount - net_sales_amount) as sales_amount
from lines
where is_cancelled and is_booked_in_period and years_back = 0
group by all
union all
select
    removed.organization_id,
    removed.currency_code,
    'removed' as kind,
    cast(date_trunc('month', removed.booked_date) as date) as month,
    count(*) as line_count,
    sum(removed.net_sales_amount) as sales_amount
from bi.removed_items as removed
inner join periods on removed.organization_id = periods.organization_id and periods.years_back = 0
where
    removed.booked_date between periods.first_date and periods.last_date
    and (not periods.is_narrowed or removed.offering_key in (select offerings.offering_key from offerings))
group by all
