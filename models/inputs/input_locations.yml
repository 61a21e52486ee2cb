# Generated from loader/landing/catalog/locations.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_locations
    description: Cities and other places.
    columns:
    - {name: location_code, description: The place's code.}
    - {name: location_name, description: Name of the place.}
    - {name: location_type, description: Kind of place.}
    - {name: country_code, description: Its two-letter country.}
    - {name: time_zone, description: Its time zone.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_locations
  description: Cities and other places. One row per location_code, country_code, as last imported.
  config: {schema: inputs, alias: locations}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: location_code, data_type: string, description: The place's code.}
  - {name: location_name, data_type: string, description: Name of the place.}
  - {name: location_type, data_type: string, description: Kind of place.}
  - {name: country_code, data_type: string, description: Its two-letter country.}
  - {name: time_zone, data_type: string, description: Its time zone.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
