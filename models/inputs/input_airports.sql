-- One row per airport_code, as last imported.
-- Generated from loader/landing/catalog/airports.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_airports'), key=['airport_code']) }}
