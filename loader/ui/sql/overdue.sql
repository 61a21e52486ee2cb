select
    *,
    count(*) over () as row_count
from finance.reconciliation_items
where
    organization_id = $organization
    and item_key in (select overdue.item_key from intermediate.overdue_records as overdue)
order by item_date desc, item_key asc
limit $limit offset $offset
