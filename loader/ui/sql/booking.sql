select
    bookings.*,
    channels.channel_name
from bi.fct_bookings as bookings
left join bi.dim_channels as channels on bookings.channel_key = channels.channel_key
where bookings.organization_id = $organization and bookings.booking_id = $booking
