-- One row per tax_name, period_start, currency_code, as last imported.
-- Generated from loader/landing/catalog/vat-receipts.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_vat_receipts'), key=['tax_name', 'period_start', 'currency_code'])
    }}
