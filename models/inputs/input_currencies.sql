-- One row per currency_code, as last imported.
-- Generated from loader/landing/catalog/currencies.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_currencies'), key=['currency_code']) }}
