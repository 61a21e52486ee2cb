-- One row per airline_name, iata_code, icao_code, country, as last imported.
-- Generated from loader/landing/catalog/airlines.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_airlines'), key=['airline_name', 'iata_code', 'icao_code',
    'country']) }}
