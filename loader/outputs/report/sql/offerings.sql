select
    sales.organization_id,
    sales.currency_code,
    sales.offering_key,
    sales.offering_name,
    sum(sales.guest_count) as guest_count,
    sum(sales.net_sales_amount) as net_sales_amount
from bi.offering_performance as sales
inner join periods on sales.organization_id = periods.organization_id and periods.years_back = 0
where sales.booked_month between periods.first_date and periods.last_date
group by all
order by sum(sales.net_sales_amount) desc, sales.offering_key asc
