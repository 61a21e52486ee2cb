-- One row per account_code, as last imported.
-- Generated from loader/landing/catalog/chart-of-accounts.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_chart_of_accounts'), key=['account_code']) }}
