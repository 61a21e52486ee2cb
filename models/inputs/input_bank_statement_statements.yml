# Generated from loader/landing/catalog/bank-statement.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_bank_statement_statements
    description: Each statement in the file, with its balances where it gives them.
    columns:
    - {name: account_id, description: The bank account.}
    - {name: statement_number, description: 'Its place in the file, from 1.'}
    - {name: statement_id, description: The bank's number for it.}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - {name: opening_date, description: The day of the opening balance.}
    - {name: opening_amount, description: The booked balance before its entries.}
    - {name: closing_date, description: The day of the closing balance.}
    - {name: closing_amount, description: The booked balance after them.}
    - {name: period_start_date, description: 'In OFX, the first day for which entries are listed.'}
    - {name: period_end_date, description: 'In OFX, the last such day. The closing balance may be that of a later day.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_bank_statement_statements
  description: Each statement in the file, with its balances where it gives them. One row per accepted row of each committed
    run, including reversed runs.
  config: {schema: inputs, alias: bank_statement_statements}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: account_id, data_type: string, description: The bank account.}
  - {name: statement_number, data_type: integer, description: 'Its place in the file, from 1.'}
  - {name: statement_id, data_type: string, description: The bank's number for it.}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - {name: opening_date, data_type: date, description: The day of the opening balance.}
  - {name: opening_amount, data_type: 'decimal(18, 4)', description: The booked balance before its entries.}
  - {name: closing_date, data_type: date, description: The day of the closing balance.}
  - {name: closing_amount, data_type: 'decimal(18, 4)', description: The booked balance after them.}
  - {name: period_start_date, data_type: date, description: 'In OFX, the first day for which entries are listed.'}
  - {name: period_end_date, data_type: date, description: 'In OFX, the last such day. The closing balance may be that of a
      later day.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
