-- One row per supplier_id, product, valid_from, as last imported.
-- Generated from loader/landing/catalog/commission-rules.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_commission_rules'), key=['supplier_id', 'product', 'valid_from']) }}
