-- One row per notice_id, as last imported.
-- Generated from loader/landing/catalog/bsplink-notices.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_bsplink_notices'),
        key=['notice_id']
    ) }}

)

select
    organization_id,
    notice_id,
    file_name,
    file_type,
    agent_code,
    country_code,
    cast(period_end as date) as period_end,
    cast(available_at as {{ bridgehead.type_instant() }}) as available_at,
    _run_id,
    _row,
    _line,
    _load_id
from sent
