# Generated from loader/landing/catalog/supplier-statement.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_supplier_statement
    description: The lines of a supplier's statement.
    columns:
    - {name: supplier_id, description: 'The supplier. For a file that names none, give it with `--set`.'}
    - {name: document_number, description: The supplier's invoice or line number.}
    - {name: line_date, description: The day of the line.}
    - {name: booking_reference, description: Your reference for the booking.}
    - {name: ticket_number, description: The ticket or voucher.}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - {name: amount, description: Positive means that you owe.}
    - {name: charge_amount, description: A file may give this and `credit_amount` in place of the amount.}
    - {name: credit_amount, description: A credit or a payment.}
    - {name: balance_amount, description: 'The running balance after the line, if the file gives one.'}
    - name: narrative
      description: The line's text.
      config:
        tags: [personal]
    - {name: occurrence, description: 'Numbers the lines of one file that are otherwise identical, from 1. Leave it empty.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_supplier_statement
  description: The lines of a supplier's statement. One row per supplier_id, document_number, line_date, booking_reference,
    ticket_number, currency_code, amount, occurrence, as last imported.
  config: {schema: inputs, alias: supplier_statement}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: supplier_id, data_type: string, description: 'The supplier. For a file that names none, give it with `--set`.'}
  - {name: document_number, data_type: string, description: The supplier's invoice or line number.}
  - {name: line_date, data_type: date, description: The day of the line.}
  - {name: booking_reference, data_type: string, description: Your reference for the booking.}
  - {name: ticket_number, data_type: string, description: The ticket or voucher.}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - {name: amount, data_type: 'decimal(18, 4)', description: Positive means that you owe.}
  - {name: charge_amount, data_type: 'decimal(18, 4)', description: A file may give this and `credit_amount` in place of the
      amount.}
  - {name: credit_amount, data_type: 'decimal(18, 4)', description: A credit or a payment.}
  - {name: balance_amount, data_type: 'decimal(18, 4)', description: 'The running balance after the line, if the file gives
      one.'}
  - name: narrative
    data_type: string
    description: The line's text.
    config:
      tags: [personal]
  - {name: occurrence, data_type: integer, description: 'Numbers the lines of one file that are otherwise identical, from
      1. Leave it empty.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
