# Generated from loader/landing/catalog/bank-statement.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_bank_statement
    description: A bank account's booked entries.
    columns:
    - {name: account_id, description: 'The bank account. For a file that names none, give it with `--set`.'}
    - {name: statement_number, description: 'The position of its statement in the file, from 1.'}
    - {name: entry_date, description: The day on which the bank booked it. Every entry needs one.}
    - {name: value_date, description: The day from which it earns interest.}
    - {name: amount, description: Money in is positive.}
    - {name: money_in, description: A file may give this and `money_out` in place of the amount.}
    - {name: money_out, description: What left the account.}
    - {name: direction, description: 'Debit or credit, where a file marks its amounts instead of signing them.'}
    - {name: status, description: 'Whether it is booked, if the file says.'}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - {name: balance_amount, description: 'The balance after it, if the file says.'}
    - {name: transaction_code, description: The bank's code for the kind of entry.}
    - {name: bank_reference, description: The bank's own ID of the entry.}
    - name: payer_reference
      description: The reference that the payer gave.
      config:
        tags: [personal]
    - name: counterparty
      description: Who paid, or was paid.
      config:
        tags: [personal]
    - name: narrative
      description: The entry's text.
      config:
        tags: [personal]
    - {name: payer_ids, description: 'The IDs of Zaui''s customers whose names are in its text, separated by a bar. If empty,
        the import finds them.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_bank_statement
  description: A bank account's booked entries. One row per accepted row of each committed run, including reversed runs.
  config: {schema: inputs, alias: bank_statement}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: account_id, data_type: string, description: 'The bank account. For a file that names none, give it with `--set`.'}
  - {name: statement_number, data_type: integer, description: 'The position of its statement in the file, from 1.'}
  - {name: entry_date, data_type: date, description: The day on which the bank booked it. Every entry needs one.}
  - {name: value_date, data_type: date, description: The day from which it earns interest.}
  - {name: amount, data_type: 'decimal(18, 4)', description: Money in is positive.}
  - {name: money_in, data_type: 'decimal(18, 4)', description: A file may give this and `money_out` in place of the amount.}
  - {name: money_out, data_type: 'decimal(18, 4)', description: What left the account.}
  - {name: direction, data_type: string, description: 'Debit or credit, where a file marks its amounts instead of signing
      them.'}
  - {name: status, data_type: string, description: 'Whether it is booked, if the file says.'}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - {name: balance_amount, data_type: 'decimal(18, 4)', description: 'The balance after it, if the file says.'}
  - {name: transaction_code, data_type: string, description: The bank's code for the kind of entry.}
  - {name: bank_reference, data_type: string, description: The bank's own ID of the entry.}
  - name: payer_reference
    data_type: string
    description: The reference that the payer gave.
    config:
      tags: [personal]
  - name: counterparty
    data_type: string
    description: Who paid, or was paid.
    config:
      tags: [personal]
  - name: narrative
    data_type: string
    description: The entry's text.
    config:
      tags: [personal]
  - {name: payer_ids, data_type: string, description: 'The IDs of Zaui''s customers whose names are in its text, separated
      by a bar. If empty, the import finds them.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
