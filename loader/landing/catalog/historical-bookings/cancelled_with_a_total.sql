select
    format(
        'Cancelled bookings count their total, less any balance, as kept sales. There are {}, from line {}.',
        count(*), min(_line)
    ) as finding
from accepted
where
    total_amount not in (0, balance_due_amount)
    and (cancelled_date is not null or booking_status in ('cancelled', 'canceled'))
having count(*) > 0
