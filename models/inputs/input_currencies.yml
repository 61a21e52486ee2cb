# Generated from loader/landing/catalog/currencies.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_currencies
    description: ISO 4217 currencies.
    columns:
    - {name: currency_code, description: Three-letter code.}
    - {name: currency_name, description: Name of the currency.}
    - {name: numeric_code, description: Three-digit code.}
    - {name: minor_units, description: Decimal places.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_currencies
  description: ISO 4217 currencies. One row per currency_code, as last imported.
  config: {schema: inputs, alias: currencies}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: currency_code, data_type: string, description: Three-letter code.}
  - {name: currency_name, data_type: string, description: Name of the currency.}
  - {name: numeric_code, data_type: string, description: Three-digit code.}
  - {name: minor_units, data_type: integer, description: Decimal places.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
