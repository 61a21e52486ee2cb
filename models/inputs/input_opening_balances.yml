# Generated from loader/landing/catalog/opening-balances.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_opening_balances
    description: The predecessor system's trial balance at cutover.
    columns:
    - &id001
      name: balance_date
      description: The day at whose end these were the balances. `--set balance_date=...` gives it to every row.
    - &id002
      name: account_code
      description: The account.
    - &id003
      name: debit_amount
      description: The debit.
    - &id004
      name: credit_amount
      description: The credit.
    - &id005
      name: amount
      description: Debit less credit. A file may give this in their place.
    - &id006
      name: currency_code
      description: Three-letter currency. If empty, the organization's own.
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
- name: input_opening_balances
  description: The predecessor system's trial balance at cutover. One row per accepted row of each committed run, including
    reversed runs.
  config:
    schema: inputs
    alias: opening_balances
  columns:
  - name: organization_id
    description: The organization that it was imported for.
  - *id001
  - *id002
  - *id003
  - *id004
  - *id005
  - *id006
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
  - name: _reversed_load_id
    description: The load that reversed its run, if any.
