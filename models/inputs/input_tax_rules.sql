-- One row per tax_name, jurisdiction, valid_from, as last imported.
-- Generated from loader/landing/catalog/tax-rules.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_tax_rules'), key=['tax_name', 'jurisdiction', 'valid_from']) }}
