# Generated from loader/landing/catalog/aircraft-types.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_aircraft_types
    description: Aircraft and their codes.
    columns:
    - {name: aircraft_name, description: Maker and model.}
    - {name: iata_code, description: IATA equipment code.}
    - {name: icao_code, description: ICAO type designator.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_aircraft_types
  description: Aircraft and their codes. One row per aircraft_name, iata_code, icao_code, as last imported.
  config: {schema: inputs, alias: aircraft_types}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: aircraft_name, data_type: string, description: Maker and model.}
  - {name: iata_code, data_type: string, description: IATA equipment code.}
  - {name: icao_code, data_type: string, description: ICAO type designator.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
