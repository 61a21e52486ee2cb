# Generated from loader/landing/catalog/tax-rules.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_tax_rules
    description: Tax rates, by name and date.
    columns:
    - &id001
      name: tax_name
      description: The tax, as Zaui names it.
    - &id002
      name: jurisdiction
      description: Where it is levied.
    - &id003
      name: rate_percent
      description: The rate.
    - &id004
      name: valid_from
      description: First day of the rate.
    - &id005
      name: valid_to
      description: Last day, if it ends.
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
- name: input_tax_rules
  description: Tax rates, by name and date. One row per tax_name, jurisdiction, valid_from, as last imported.
  config:
    schema: inputs
    alias: tax_rules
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
