-- Days outside both periods share a row with no month, so the rows add up to the whole mart.
select
    sales.organization_id,
    sales.currency_code,
    periods.years_back,
    cast(date_trunc('month', sales.booked_date) + to_years(periods.years_back) as date) as month,
    sum(sales.booking_count) as booking_count,
    sum(sales.cancelled_booking_count) as cancelled_booking_count,
    sum(sales.guest_count) as guest_count,
    sum(sales.net_sales_amount) as net_sales_amount,
    sum(case when sales.booked_date is null then sales.booking_count else 0 end) as undated_count
from bi.daily_sales as sales
left join periods
    on
        sales.organization_id = periods.organization_id
        and sales.booked_date between periods.first_date and periods.last_date
group by all
