select
    check_name,
    min(found_value) as word,
    count(*) as row_count,
    min(booking_id) as booking_id
from bi.data_quality
where organization_id = $organization and category = 'unmapped' and not is_historical
group by check_name, lower(trim(found_value))
order by check_name asc, row_count desc, word asc
limit 200
