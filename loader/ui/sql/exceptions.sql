select * from finance.exceptions
where organization_id = $organization and needs_review and booking_id is not null
order by abs(amount) desc, booking_id asc, problem asc
limit $limit
