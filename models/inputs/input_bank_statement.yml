# Generated from loader/landing/catalog/bank-statement.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_bank_statement
    description: A bank account's booked entries.
    columns:
    - &id001
      name: account_id
      description: The bank account. For a file that names none, give it with `--set`.
    - &id002
      name: statement_number
      description: The position of its statement in the file, from 1.
    - &id003
      name: entry_date
      description: The day on which the bank booked it. Every entry needs one.
    - &id004
      name: value_date
      description: The day from which it earns interest.
    - &id005
      name: amount
      description: Money in is positive.
    - &id006
      name: money_in
      description: A file may give this and `money_out` in place of the amount.
    - &id007
      name: money_out
      description: What left the account.
    - &id008
      name: direction
      description: Debit or credit, where a file marks its amounts instead of signing them.
    - &id009
      name: status
      description: Whether it is booked, if the file says.
    - &id010
      name: currency_code
      description: Three-letter currency. If empty, the organization's own.
    - &id011
      name: balance_amount
      description: The balance after it, if the file says.
    - &id012
      name: transaction_code
      description: The bank's code for the kind of entry.
    - &id013
      name: bank_reference
      description: The bank's own ID of the entry.
    - &id014
      name: payer_reference
      description: The reference that the payer gave.
      config:
        tags:
        - personal
    - &id015
      name: counterparty
      description: Who paid, or was paid.
      config:
        tags:
        - personal
    - &id016
      name: narrative
      description: The entry's text.
      config:
        tags:
        - personal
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
  - name: import_bank_statement_statements
    description: Each statement in the file, with its balances where it gives them.
    columns:
    - &id017
      name: account_id
      description: The bank account.
    - &id018
      name: statement_number
      description: Its place in the file, from 1.
    - &id019
      name: statement_id
      description: The bank's number for it.
    - &id020
      name: currency_code
      description: Three-letter currency. If empty, the organization's own.
    - &id021
      name: opening_date
      description: The day of the opening balance.
    - &id022
      name: opening_amount
      description: The booked balance before its entries.
    - &id023
      name: closing_date
      description: The day of the closing balance.
    - &id024
      name: closing_amount
      description: The booked balance after them.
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
- name: input_bank_statement
  description: A bank account's booked entries. One row per accepted row of each committed run, including reversed runs.
  config:
    schema: inputs
    alias: bank_statement
  columns:
  - name: organization_id
    description: The organization that it was imported for.
  - *id001
  - *id002
  - *id003
  - *id004
  - *id005
  - *id006
  - *id007
  - *id008
  - *id009
  - *id010
  - *id011
  - *id012
  - *id013
  - *id014
  - *id015
  - *id016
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
- name: input_bank_statement_statements
  description: Each statement in the file, with its balances where it gives them. One row per accepted row of each committed
    run, including reversed runs.
  config:
    schema: inputs
    alias: bank_statement_statements
  columns:
  - name: organization_id
    description: The organization that it was imported for.
  - *id017
  - *id018
  - *id019
  - *id020
  - *id021
  - *id022
  - *id023
  - *id024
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
