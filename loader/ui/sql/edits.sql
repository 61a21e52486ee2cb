select
    occurred_at,
    account,
    details ->> 'file' as file_name,
    json_array_length(details, 'rows') as row_count
from ops.audit
where action in ('seed_edit', 'setting_edit') and coalesce(organization_id, $organization) = $organization
order by occurred_at desc
limit 50
