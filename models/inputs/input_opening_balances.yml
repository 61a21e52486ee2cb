# Generated from loader/landing/catalog/opening-balances.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_opening_balances
    description: The predecessor system's trial balance at cutover.
    columns:
    - {name: balance_date, description: The day at whose end these were the balances. `--set balance_date=...` gives it to
        every row.}
    - {name: account_code, description: 'The account''s code, or its name in the chart of accounts.'}
    - {name: debit_amount, description: The debit.}
    - {name: credit_amount, description: The credit.}
    - {name: amount, description: Debit less credit. A file may give this in their place.}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_opening_balances
  description: The predecessor system's trial balance at cutover. One row per accepted row of each committed run, including
    reversed runs.
  config: {schema: inputs, alias: opening_balances}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: balance_date, data_type: date, description: The day at whose end these were the balances. `--set balance_date=...`
      gives it to every row.}
  - {name: account_code, data_type: string, description: 'The account''s code, or its name in the chart of accounts.'}
  - {name: debit_amount, data_type: 'decimal(18, 4)', description: The debit.}
  - {name: credit_amount, data_type: 'decimal(18, 4)', description: The credit.}
  - {name: amount, data_type: 'decimal(18, 4)', description: Debit less credit. A file may give this in their place.}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
