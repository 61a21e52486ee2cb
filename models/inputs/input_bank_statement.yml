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
    - {name: amount, description: 'What the balance changed by, after any fee. Money in is positive.'}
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
    - {name: fee_amount, description: 'What the bank charged for it. As imported, the amount is net of this.'}
    - {name: net_amount, description: 'The amount after the fee, where a file gives the gross too.'}
    - {name: corrected_reference, description: 'In OFX, the bank''s ID of the entry that this one replaces or deletes.'}
    - {name: positive_is, description: Answers whether the file's positive amounts are money in or money out.}
    - {name: balance_is, description: Answers whether the file's balance is what the account holds or what is owed.}
    - {name: fee_is, description: 'Answers whether the file''s amounts include their fees, where no balance shows it.'}
    - {name: doubtful_rows, description: 'Answers what to do with rows that may be balances, or may move no money.'}
    - {name: balance_before, description: Answers what the balance was before the oldest row of a file without signs.}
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
  - {name: amount, data_type: 'decimal(18, 4)', description: 'What the balance changed by, after any fee. Money in is positive.'}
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
  - {name: fee_amount, data_type: 'decimal(18, 4)', description: 'What the bank charged for it. As imported, the amount is
      net of this.'}
  - {name: net_amount, data_type: 'decimal(18, 4)', description: 'The amount after the fee, where a file gives the gross too.'}
  - {name: corrected_reference, data_type: string, description: 'In OFX, the bank''s ID of the entry that this one replaces
      or deletes.'}
  - {name: positive_is, data_type: string, description: Answers whether the file's positive amounts are money in or money
      out.}
  - {name: balance_is, data_type: string, description: Answers whether the file's balance is what the account holds or what
      is owed.}
  - {name: fee_is, data_type: string, description: 'Answers whether the file''s amounts include their fees, where no balance
      shows it.'}
  - {name: doubtful_rows, data_type: string, description: 'Answers what to do with rows that may be balances, or may move
      no money.'}
  - {name: balance_before, data_type: 'decimal(18, 4)', description: Answers what the balance was before the oldest row of
      a file without signs.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
