-- One row per supplier_id, as last imported.
-- Generated from loader/landing/catalog/suppliers.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_suppliers'), key=['supplier_id']) }}
