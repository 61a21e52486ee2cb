select
    runs.*,
    reversals.run_id as reversed_by
from ops.import_runs as runs
left join ops.import_runs as reversals on runs.run_id = reversals.reverses_run_id and reversals.status = 'committed'
where runs.organization_id = $organization
order by runs.run_id desc
limit $limit
