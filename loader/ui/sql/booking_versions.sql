select
    version_number,
    changed_date,
    changes,
    booking_status,
    travel_date,
    guest_count,
    total_amount,
    balance_due_amount
from bi.booking_history
where organization_id = $organization and booking_id = $booking
order by version_number
