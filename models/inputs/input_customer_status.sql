-- One row per customer_id, as last imported.
-- Generated from loader/landing/catalog/customer-status.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_customer_status'), key=['customer_id']) }}
