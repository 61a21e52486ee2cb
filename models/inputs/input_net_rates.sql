-- One row per supplier_id, product, currency_code, valid_from, as last imported.
-- Generated from loader/landing/catalog/net-rates.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_net_rates'), key=['supplier_id', 'product', 'currency_code',
    'valid_from']) }}
