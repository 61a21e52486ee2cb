-- Days outside both periods share a row with no month, so the rows add up to the whole mart.
select
    sales.organization_id,
    sales.currency_code,
    periods.years_back,
    cast(date_trunc('month', sales.travel_date) + to_years(periods.years_back) as date) as month,
    sum(sales.net_sales_amount) as net_sales_amount,
    sum(case when sales.travel_date is null then sales.net_sales_amount else 0 end) as undated_amount
from bi.daily_travel_sales as sales
left join periods
    on
        sales.organization_id = periods.organization_id
        and sales.travel_date between periods.first_date and periods.last_date
group by all
