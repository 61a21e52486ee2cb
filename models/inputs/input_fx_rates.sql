-- One row per rate_date, base_currency_code, quote_currency_code, as last imported.
-- Generated from loader/landing/catalog/fx-rates.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_fx_rates'),
        key=['rate_date', 'base_currency_code', 'quote_currency_code']
    ) }}

)

select
    organization_id,
    cast(rate_date as date) as rate_date,
    base_currency_code,
    quote_currency_code,
    cast(rate as decimal(38, 18)) as rate,
    _run_id,
    _row,
    _line,
    _load_id
from sent
