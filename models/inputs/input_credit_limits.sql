-- One row per customer_id, currency_code, effective_date, as last imported.
-- Generated from loader/landing/catalog/credit-limits.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_credit_limits'), key=['customer_id', 'currency_code',
    'effective_date']) }}
