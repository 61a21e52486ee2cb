-- One row per customer_id, as last imported.
-- Generated from loader/landing/catalog/customers.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_customers'), key=['customer_id']) }}
