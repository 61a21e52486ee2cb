-- One row per account_code, as last imported.
-- Generated from loader/landing/catalog/chart-of-accounts.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_chart_of_accounts'),
        key=['account_code']
    ) }}

)

select
    organization_id,
    account_code,
    account_name,
    account_type,
    _run_id,
    _row,
    _line,
    _load_id
from sent
