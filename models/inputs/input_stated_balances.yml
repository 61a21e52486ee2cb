# Generated from loader/landing/catalog/stated-balances.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_stated_balances
    description: The balance that a bank or a gateway showed at the end of a day, where its files state none.
    columns:
    - {name: account_id, description: 'The bank account or the gateway, named as in its lines.'}
    - {name: account_type, description: 'If empty, `gateway` for the name of an imported gateway, and otherwise `bank`.'}
    - {name: balance_date, description: The day at whose end this was the balance.}
    - {name: amount, description: 'The balance. An overdraft is negative. For a gateway, add pending funds to available ones.'}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - name: note
      description: Where the figure comes from.
      config:
        tags: [personal]
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_stated_balances
  description: The balance that a bank or a gateway showed at the end of a day, where its files state none. One row per account_type,
    account_id, currency_code, balance_date, as last imported.
  config: {schema: inputs, alias: stated_balances}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: account_id, data_type: string, description: 'The bank account or the gateway, named as in its lines.'}
  - {name: account_type, data_type: string, description: 'If empty, `gateway` for the name of an imported gateway, and otherwise
      `bank`.'}
  - {name: balance_date, data_type: date, description: The day at whose end this was the balance.}
  - {name: amount, data_type: 'decimal(18, 4)', description: 'The balance. An overdraft is negative. For a gateway, add pending
      funds to available ones.'}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - name: note
    data_type: string
    description: Where the figure comes from.
    config:
      tags: [personal]
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
