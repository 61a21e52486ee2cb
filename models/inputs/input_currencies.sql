-- One row per currency_code, as last imported.
-- Generated from loader/landing/catalog/currencies.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_currencies'),
        key=['currency_code']
    ) }}

)

select
    organization_id,
    currency_code,
    currency_name,
    numeric_code,
    cast(minor_units as integer) as minor_units,
    _run_id,
    _row,
    _line,
    _load_id
from sent
