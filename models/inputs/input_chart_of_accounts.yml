# Generated from loader/landing/catalog/chart-of-accounts.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_chart_of_accounts
    description: Your ledger's accounts.
    columns:
    - {name: account_code, description: The account's code. Leading zeros are part of it.}
    - {name: account_name, description: The account's name.}
    - {name: account_type, description: 'Asset, liability, equity, revenue or expense, or a ledger''s own word for one, such
        as Bank or Overhead.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_chart_of_accounts
  description: Your ledger's accounts. One row per account_code, as last imported.
  config: {schema: inputs, alias: chart_of_accounts}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: account_code, data_type: string, description: The account's code. Leading zeros are part of it.}
  - {name: account_name, data_type: string, description: The account's name.}
  - {name: account_type, data_type: string, description: 'Asset, liability, equity, revenue or expense, or a ledger''s own
      word for one, such as Bank or Overhead.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
