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
inner join bi.dim_organizations as organizations on pace.organization_id = organizations.organization_id
where
    pace.travel_date between organizations.last_loaded_date - 90 and organizations.last_loaded_date - 1
    or (
        pace.is_latest
        and pace.travel_date > organizations.last_loaded_date
        and pace.travel_date < date_trunc('month', organizations.last_loaded_date + 1) + to_months(12)
    )
group by all
