-- One row per rate_date, base_currency_code, quote_currency_code, as last imported.
-- Generated from loader/landing/catalog/fx-rates.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_fx_rates'), key=['rate_date', 'base_currency_code',
    'quote_currency_code']) }}
