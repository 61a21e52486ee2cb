# Generated from loader/landing/catalog/airports.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_airports
    description: Airports and their codes.
    columns:
    - {name: iata_code, description: Three-letter IATA code.}
    - {name: icao_code, description: ICAO code.}
    - {name: airport_code, description: 'The key: the publisher''s identifier, or else the IATA or ICAO code.'}
    - {name: airport_name, description: Name of the airport.}
    - {name: city_name, description: The city that it serves.}
    - {name: country, description: 'Its country, as a code or a name.'}
    - {name: time_zone, description: Its time zone.}
    - {name: latitude, description: Degrees north.}
    - {name: longitude, description: Degrees east.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_airports
  description: Airports and their codes. One row per airport_code, as last imported.
  config: {schema: inputs, alias: airports}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: iata_code, data_type: string, description: Three-letter IATA code.}
  - {name: icao_code, data_type: string, description: ICAO code.}
  - {name: airport_code, data_type: string, description: 'The key: the publisher''s identifier, or else the IATA or ICAO code.'}
  - {name: airport_name, data_type: string, description: Name of the airport.}
  - {name: city_name, data_type: string, description: The city that it serves.}
  - {name: country, data_type: string, description: 'Its country, as a code or a name.'}
  - {name: time_zone, data_type: string, description: Its time zone.}
  - {name: latitude, data_type: 'decimal(38, 18)', description: Degrees north.}
  - {name: longitude, data_type: 'decimal(38, 18)', description: Degrees east.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
