# Generated from loader/landing/catalog/net-rates.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_net_rates
    description: The net prices agreed with each supplier.
    columns:
    - {name: supplier_id, description: The supplier.}
    - {name: product, description: What is priced.}
    - {name: net_amount, description: The price of one unit.}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - {name: contract_reference, description: The agreement.}
    - {name: valid_from, description: First day of the price.}
    - {name: valid_to, description: 'Last day, if it ends.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_net_rates
  description: The net prices agreed with each supplier. One row per supplier_id, product, currency_code, valid_from, as last
    imported.
  config: {schema: inputs, alias: net_rates}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: supplier_id, data_type: string, description: The supplier.}
  - {name: product, data_type: string, description: What is priced.}
  - {name: net_amount, data_type: 'decimal(18, 4)', description: The price of one unit.}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - {name: contract_reference, data_type: string, description: The agreement.}
  - {name: valid_from, data_type: date, description: First day of the price.}
  - {name: valid_to, data_type: date, description: 'Last day, if it ends.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
