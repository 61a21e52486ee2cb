# Generated from loader/landing/catalog/locations.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_locations
    description: Cities and other places.
    columns:
    - &id001
      name: location_code
      description: The place's code.
    - &id002
      name: location_name
      description: Name of the place.
    - &id003
      name: location_type
      description: Kind of place.
    - &id004
      name: country_code
      description: Its two-letter country.
    - &id005
      name: time_zone
      description: Its time zone.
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
- name: input_locations
  description: Cities and other places. One row per location_code, country_code, as last imported.
  config:
    schema: inputs
    alias: locations
  columns:
  - name: organization_id
    description: The organization that it was imported for.
  - *id001
  - *id002
  - *id003
  - *id004
  - *id005
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
