-- One row per aircraft_name, iata_code, icao_code, as last imported.
-- Generated from loader/landing/catalog/aircraft-types.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_aircraft_types'), key=['aircraft_name', 'iata_code', 'icao_code'])
    }}
