select
    organization_id,
    currency_code,
    count(*) as booking_count
from bi.fct_bookings
where booked_date is null
group by all
