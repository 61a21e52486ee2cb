# Generated from loader/landing/catalog/countries.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_countries
    description: ISO 3166 countries.
    columns:
    - {name: country_code, description: Two-letter code.}
    - {name: country_name, description: Name of the country.}
    - {name: alpha3_code, description: Three-letter code.}
    - {name: continent, description: Its continent.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_countries
  description: ISO 3166 countries. One row per country_code, as last imported.
  config: {schema: inputs, alias: countries}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: country_code, data_type: string, description: Two-letter code.}
  - {name: country_name, data_type: string, description: Name of the country.}
  - {name: alpha3_code, data_type: string, description: Three-letter code.}
  - {name: continent, data_type: string, description: Its continent.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
