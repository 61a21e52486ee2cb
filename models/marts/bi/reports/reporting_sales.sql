-- One row per organization and day of booking, with every currency in the reporting currency.
with sales as (

    {{ at_rates('daily_sales') }}

)

select
    organization_id,
    booked_date,
    max(reporting_currency_code) as reporting_currency_code,
    {{ tally('booking_count') }} as booking_count,
    {{ reporting_total('net_sales_amount') }} as net_sales_amount,
    {{ reporting_total('tax_amount') }} as tax_amount,
    {{ reporting_total('total_amount') }} as total_amount,
    count(problem) = 0 as is_converted
from sales
group by organization_id, booked_date
