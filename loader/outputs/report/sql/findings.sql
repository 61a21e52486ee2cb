select
    organization_id,
    category,
    check_name,
    count(*) as finding_count
from bi.data_quality
group by all
order by count(*) desc, category asc, check_name asc
