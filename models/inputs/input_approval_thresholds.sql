-- One row per kind, as last imported.
-- Generated from loader/landing/catalog/approval-thresholds.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_approval_thresholds'),
        key=['kind']
    ) }}

)

select
    organization_id,
    kind,
    cast(max_rows as integer) as max_rows,
    cast(max_amount as decimal(18, 4)) as max_amount,
    _run_id,
    _row,
    _line,
    _load_id
from sent
