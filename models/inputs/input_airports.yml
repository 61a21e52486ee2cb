# Generated from loader/landing/catalog/airports.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_airports
    description: Airports and their codes.
    columns:
    - &id001
      name: iata_code
      description: Three-letter IATA code.
    - &id002
      name: icao_code
      description: ICAO code.
    - &id003
      name: airport_code
      description: 'The key: the publisher''s identifier, or else the IATA or ICAO code.'
    - &id004
      name: airport_name
      description: Name of the airport.
    - &id005
      name: city_name
      description: The city that it serves.
    - &id006
      name: country
      description: Its country, as a code or a name.
    - &id007
      name: time_zone
      description: Its time zone.
    - &id008
      name: latitude
      description: Degrees north.
    - &id009
      name: longitude
      description: Degrees east.
    - name: _run_id
      description: The import that brought the row. See `ops.import_runs`.
    - name: _row
      description: The row's place in its file.
    - name: _line
      description: The line of the file on which it starts.
    - name: _is_accepted
      description: False if the row is quarantined.
    - name: _cells
      description: The row as it was sent, before any value was normalized.
models:
- name: input_airports
  description: Airports and their codes. One row per airport_code, as last imported.
  config:
    schema: inputs
    alias: airports
  columns:
  - name: organization_id
    description: The organization that it was imported for.
  - *id001
  - *id002
  - *id003
  - *id004
  - *id005
  - *id006
  - *id007
  - *id008
  - *id009
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
