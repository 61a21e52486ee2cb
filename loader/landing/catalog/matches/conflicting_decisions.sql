select format('Line {} is about a line that the file also gives another action or booking.', min(_line)) as finding
from accepted
group by line_key
having count(distinct action) > 1 or count(distinct if(is_booking_key(record_key), record_key, null)) > 1
