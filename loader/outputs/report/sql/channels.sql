select
    sales.organization_id,
    sales.currency_code,
    sales.booked_month as month,
    sales.channel_key,
    sales.channel_name,
    sales.net_sales_amount
from bi.channel_performance as sales
inner join periods on sales.organization_id = periods.organization_id and periods.years_back = 0
where sales.booked_month between periods.first_date and periods.last_date
