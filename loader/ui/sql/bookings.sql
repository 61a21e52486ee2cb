-- Exact matches come first.
select
    booking_id,
    booking_reference,
    booked_date,
    booking_status,
    currency_code,
    total_amount,
    (booking_id = $text or lower(booking_reference) = lower($text)) is true as is_exact
from bi.fct_bookings
where organization_id = $organization and (booking_id = $text or contains(lower(booking_reference), lower($text)))
order by is_exact desc, booked_date desc, booking_id asc
limit 50
