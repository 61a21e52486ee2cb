-- Future travel by month, for twelve months, and travel in the last 90 days by lead time.
select
    pace.organization_id,
    pace.currency_code,
    case when pace.is_latest then cast(date_trunc('month', pace.travel_date) as date) end as month,
    case when not pace.is_latest then pace.days_before end as days_before,
    sum(pace.net_sales_amount) as net_sales_amount,
    sum(pace.last_year_net_sales_amount) as last_year_net_sales_amount,
    bool_or(pace.is_estimated) as is_estimated,
    bool_or(pace.is_last_year_estimated) as is_last_year_estimated
from bi.booking_pace as pace
inner join periods on pace.organization_id = periods.organization_id and periods.years_back = 0
where
    pace.travel_date between periods.last_date - 90 and periods.last_date - 1
    or (
        pace.is_latest
        and pace.travel_date > periods.last_date
        and pace.travel_date < date_trunc('month', periods.last_date + 1) + to_months(12)
    )
group by all
