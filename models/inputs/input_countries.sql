-- One row per country_code, as last imported.
-- Generated from loader/landing/catalog/countries.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_countries'), key=['country_code']) }}
