-- One row per organization and month of travel: how far ahead bookings were made, leaving out cancelled ones.
select
    organization_id,
    {{ month_of('travel_date') }} as travel_month,
    count(*) as booking_count,
    cast(percentile_disc(0.5) within group (order by lead_days) as integer) as median_lead_days,
    {{ ratio('sum(lead_days)', 'count(*)') }} as average_lead_days,
    {{ count_where('lead_days <= 0') }} as same_day_count,
    {{ count_where('lead_days between 1 and 7') }} as days_1_to_7_count,
    {{ count_where('lead_days between 8 and 30') }} as days_8_to_30_count,
    {{ count_where('lead_days between 31 and 90') }} as days_31_to_90_count,
    {{ count_where('lead_days > 90') }} as over_90_days_count
from {{ ref('fct_bookings') }}
where lead_days is not null and not is_cancelled
group by organization_id, {{ month_of('travel_date') }}
