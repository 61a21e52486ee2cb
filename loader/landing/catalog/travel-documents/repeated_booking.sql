select format('Line {} repeats a booking of this file, with no later snapshot_at.', max(_line))
from accepted
where record_type = 'pnr' and document_type = 'booking'
group by supplier_ref, snapshot_at
having count(*) > 1
