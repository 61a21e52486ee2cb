-- One row per location_code, country_code, as last imported.
-- Generated from loader/landing/catalog/locations.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_locations'), key=['location_code', 'country_code']) }}
