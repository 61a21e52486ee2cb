# Generated from loader/landing/catalog/customer-status.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_customer_status
    description: Customers' standing in your ERP.
    columns:
    - {name: customer_id, description: The customer.}
    - {name: status, description: The standing.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_customer_status
  description: Customers' standing in your ERP. One row per customer_id, as last imported.
  config: {schema: inputs, alias: customer_status}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: customer_id, data_type: string, description: The customer.}
  - {name: status, data_type: string, description: The standing.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
