-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/matches.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_matches'),
        reversed=true
    ) }}

)

select
    organization_id,
    line_key,
    action,
    record_key,
    note,
    _run_id,
    _row,
    _line,
    _load_id,
    _reversed_load_id
from sent
