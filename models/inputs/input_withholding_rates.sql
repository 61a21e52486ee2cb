-- One row per country_code, payment_type, valid_from, as last imported.
-- Generated from loader/landing/catalog/withholding-rates.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_withholding_rates'), key=['country_code', 'payment_type',
    'valid_from']) }}
