select
    format(
        'Cancelled bookings with a total count it as sales that were kept. There are {}, from line {}.',
        count(*), min(_line)
    ) as finding
from accepted
where total_amount != 0 and (cancelled_date is not null or booking_status in ('cancelled', 'canceled'))
having count(*) > 0
