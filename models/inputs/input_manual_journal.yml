# Generated from loader/landing/catalog/manual-journal.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_manual_journal
    description: 'An accountant''s own entries: accruals, corrections and reclassifications.'
    columns:
    - {name: journal_id, description: 'The entry that the line belongs to. Each must balance on each day, in each currency.'}
    - {name: posting_date, description: The day on which it is in the books.}
    - {name: account_code, description: The account.}
    - {name: debit_amount, description: The debit.}
    - {name: credit_amount, description: The credit.}
    - {name: amount, description: Debit less credit. A file may give this in their place.}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - name: description
      description: What it is for.
      config:
        tags: [personal]
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_manual_journal
  description: 'An accountant''s own entries: accruals, corrections and reclassifications. One row per accepted row of each
    committed run, including reversed runs.'
  config: {schema: inputs, alias: manual_journal}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: journal_id, data_type: string, description: 'The entry that the line belongs to. Each must balance on each day,
      in each currency.'}
  - {name: posting_date, data_type: date, description: The day on which it is in the books.}
  - {name: account_code, data_type: string, description: The account.}
  - {name: debit_amount, data_type: 'decimal(18, 4)', description: The debit.}
  - {name: credit_amount, data_type: 'decimal(18, 4)', description: The credit.}
  - {name: amount, data_type: 'decimal(18, 4)', description: Debit less credit. A file may give this in their place.}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - name: description
    data_type: string
    description: What it is for.
    config:
      tags: [personal]
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
