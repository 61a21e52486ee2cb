-- Lines that were booked in the period with no travel date share a row with no month.
select
    organization_id,
    currency_code,
    years_back,
    cast(date_trunc('month', travel_date) + to_years(years_back) as date) as month,
    sum(sales_amount) as sales_amount
from lines
where coalesce(is_travelled_in_period, is_booked_in_period)
group by all
