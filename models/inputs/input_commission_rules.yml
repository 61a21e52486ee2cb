# Generated from loader/landing/catalog/commission-rules.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_commission_rules
    description: The commission that each supplier pays you.
    columns:
    - {name: supplier_id, description: The supplier.}
    - {name: product, description: 'What it applies to. If empty, everything.'}
    - {name: commission_percent, description: The rate.}
    - {name: valid_from, description: First day of the rate.}
    - {name: valid_to, description: 'Last day, if it ends.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_commission_rules
  description: The commission that each supplier pays you. One row per supplier_id, product, valid_from, as last imported.
  config: {schema: inputs, alias: commission_rules}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: supplier_id, data_type: string, description: The supplier.}
  - {name: product, data_type: string, description: 'What it applies to. If empty, everything.'}
  - {name: commission_percent, data_type: 'decimal(9, 6)', description: The rate.}
  - {name: valid_from, data_type: date, description: First day of the rate.}
  - {name: valid_to, data_type: date, description: 'Last day, if it ends.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
