# Generated from loader/landing/catalog/airlines.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_airlines
    description: Airlines and their codes. A code can belong to several over time.
    columns:
    - {name: airline_name, description: Name of the airline.}
    - {name: iata_code, description: Two-character IATA code.}
    - {name: icao_code, description: ICAO code.}
    - {name: accounting_code, description: The three digits that start its ticket numbers.}
    - {name: country, description: 'Its country, as a code or a name.'}
    - {name: is_active, description: Whether it still flies.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_airlines
  description: Airlines and their codes. A code can belong to several over time. One row per airline_name, iata_code, icao_code,
    country, as last imported.
  config: {schema: inputs, alias: airlines}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: airline_name, data_type: string, description: Name of the airline.}
  - {name: iata_code, data_type: string, description: Two-character IATA code.}
  - {name: icao_code, data_type: string, description: ICAO code.}
  - {name: accounting_code, data_type: string, description: The three digits that start its ticket numbers.}
  - {name: country, data_type: string, description: 'Its country, as a code or a name.'}
  - {name: is_active, data_type: boolean, description: Whether it still flies.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
