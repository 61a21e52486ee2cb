-- One row per committed import, with the load of its reversal if it has one.
-- The loader reads this file without Jinja (loader/base/dbt_sql.py), so it can use no macro.
select
    runs.run_id,
    runs.organization_id,
    runs.kind,
    runs.layout,
    runs.created_at,
    runs.load_id,
    reversals.load_id as reversed_load_id
from {{ source('ops', 'import_runs') }} as runs
left join {{ source('ops', 'import_runs') }} as reversals
    on runs.run_id = reversals.reverses_run_id and reversals.status = 'committed'
where runs.status = 'committed' and runs.reverses_run_id is null
