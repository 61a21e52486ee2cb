# Generated from loader/landing/catalog/tax-rules.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_tax_rules
    description: Tax rates, by name and date.
    columns:
    - {name: tax_name, description: 'The tax, as Zaui names it.'}
    - {name: jurisdiction, description: Where it is levied.}
    - {name: rate_percent, description: The rate.}
    - {name: valid_from, description: First day of the rate.}
    - {name: valid_to, description: 'Last day, if it ends.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_tax_rules
  description: Tax rates, by name and date. One row per tax_name, jurisdiction, valid_from, as last imported.
  config: {schema: inputs, alias: tax_rules}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: tax_name, data_type: string, description: 'The tax, as Zaui names it.'}
  - {name: jurisdiction, data_type: string, description: Where it is levied.}
  - {name: rate_percent, data_type: 'decimal(9, 6)', description: The rate.}
  - {name: valid_from, data_type: date, description: First day of the rate.}
  - {name: valid_to, data_type: date, description: 'Last day, if it ends.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
