-- One row per account_type, account_id, currency_code, balance_date, as last imported.
-- Generated from loader/landing/catalog/stated-balances.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_stated_balances'), key=['account_type', 'account_id',
    'currency_code', 'balance_date']) }}
