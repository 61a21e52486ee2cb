-- One row per country_code, payment_type, valid_from, as last imported.
-- Generated from loader/landing/catalog/withholding-rates.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_withholding_rates'),
        key=['country_code', 'payment_type', 'valid_from']
    ) }}

)

select
    organization_id,
    country_code,
    payment_type,
    cast(rate_percent as decimal(9, 6)) as rate_percent,
    cast(valid_from as date) as valid_from,
    cast(valid_to as date) as valid_to,
    _run_id,
    _row,
    _line,
    _load_id
from sent
