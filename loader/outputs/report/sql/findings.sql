select
    findings.organization_id,
    findings.category,
    findings.check_name,
    count(*) as finding_count,
    min(coalesce(bookings.booking_reference, bookings.booking_id)) as example
from bi.data_quality as findings
inner join bi.fct_bookings as bookings on findings.booking_key = bookings.booking_key
group by all
order by count(*) desc, findings.category asc, findings.check_name asc
