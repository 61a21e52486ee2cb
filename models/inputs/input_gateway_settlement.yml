# Generated from loader/landing/catalog/gateway-settlement.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_gateway_settlement
    description: What a payment gateway took in, kept and paid out.
    columns:
    - {name: gateway, description: 'The gateway, such as `stripe`.'}
    - {name: transaction_id, description: The gateway's ID of the line.}
    - {name: line_type, description: What the line is.}
    - {name: provider_type, description: The gateway's own word for the type.}
    - {name: provider_status, description: 'The gateway''s word for the outcome, where a file also lists failed attempts.'}
    - {name: created_at, description: 'When it happened, if the file gives the time zone.'}
    - {name: created_date, description: 'The day, as the file gives it or else in UTC.'}
    - {name: currency_code, description: The currency that the gateway settles in.}
    - {name: gross_amount, description: Positive for money that the gateway takes in. A refund or payout is negative.}
    - {name: fee_amount, description: 'What the gateway keeps, with its tax.'}
    - {name: net_amount, description: The gross less the fee.}
    - {name: charged_amount, description: 'What the customer paid, signed as the gross, if it was converted.'}
    - {name: charged_currency_code, description: The currency that the customer paid in.}
    - {name: source_id, description: 'The charge, refund, dispute or payout that the line is for.'}
    - name: narrative
      description: Its description, order reference and metadata, less any email address.
      config:
        tags: [personal]
    - {name: payout_id, description: 'The payout that includes it or, for a payout, its own ID.'}
    - {name: payout_date, description: The day on which the payout is due at the bank.}
    - {name: payout_reference, description: The bank's reference for the payout.}
    - {name: has_more, description: 'True if the line''s payout may have lines that the file lacks, and false if the file
        has its last ones.'}
    - {name: balance_amount, description: 'The gateway''s running balance after the line, in its currency.'}
    - {name: word_list, description: 'The list in the `gateway_words` seed from which the marts take the line''s type, by
        its `provider_type`. If empty, they take `line_type`.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_gateway_settlement
  description: What a payment gateway took in, kept and paid out. One row per accepted row of each committed run, including
    reversed runs.
  config: {schema: inputs, alias: gateway_settlement}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: gateway, data_type: string, description: 'The gateway, such as `stripe`.'}
  - {name: transaction_id, data_type: string, description: The gateway's ID of the line.}
  - {name: line_type, data_type: string, description: What the line is.}
  - {name: provider_type, data_type: string, description: The gateway's own word for the type.}
  - {name: provider_status, data_type: string, description: 'The gateway''s word for the outcome, where a file also lists
      failed attempts.'}
  - {name: created_at, data_type: timestamptz, description: 'When it happened, if the file gives the time zone.'}
  - {name: created_date, data_type: date, description: 'The day, as the file gives it or else in UTC.'}
  - {name: currency_code, data_type: string, description: The currency that the gateway settles in.}
  - {name: gross_amount, data_type: 'decimal(18, 4)', description: Positive for money that the gateway takes in. A refund
      or payout is negative.}
  - {name: fee_amount, data_type: 'decimal(18, 4)', description: 'What the gateway keeps, with its tax.'}
  - {name: net_amount, data_type: 'decimal(18, 4)', description: The gross less the fee.}
  - {name: charged_amount, data_type: 'decimal(18, 4)', description: 'What the customer paid, signed as the gross, if it was
      converted.'}
  - {name: charged_currency_code, data_type: string, description: The currency that the customer paid in.}
  - {name: source_id, data_type: string, description: 'The charge, refund, dispute or payout that the line is for.'}
  - name: narrative
    data_type: string
    description: Its description, order reference and metadata, less any email address.
    config:
      tags: [personal]
  - {name: payout_id, data_type: string, description: 'The payout that includes it or, for a payout, its own ID.'}
  - {name: payout_date, data_type: date, description: The day on which the payout is due at the bank.}
  - {name: payout_reference, data_type: string, description: The bank's reference for the payout.}
  - {name: has_more, data_type: boolean, description: 'True if the line''s payout may have lines that the file lacks, and
      false if the file has its last ones.'}
  - {name: balance_amount, data_type: 'decimal(18, 4)', description: 'The gateway''s running balance after the line, in its
      currency.'}
  - {name: word_list, data_type: string, description: 'The list in the `gateway_words` seed from which the marts take the
      line''s type, by its `provider_type`. If empty, they take `line_type`.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
