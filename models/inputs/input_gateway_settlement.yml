# Generated from loader/landing/catalog/gateway-settlement.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_gateway_settlement
    description: What a payment gateway took in, kept and paid out.
    columns:
    - &id001
      name: gateway
      description: The gateway, such as `stripe`.
    - &id002
      name: transaction_id
      description: The gateway's ID of the line.
    - &id003
      name: line_type
      description: What the line is.
    - &id004
      name: provider_type
      description: The gateway's own word for the type.
    - &id005
      name: provider_status
      description: The gateway's word for the outcome, where a file also lists failed attempts.
    - &id006
      name: created_at
      description: When it happened, if the file gives the time zone.
    - &id007
      name: created_date
      description: The day, as the file gives it or else in UTC.
    - &id008
      name: currency_code
      description: The currency that the gateway settles in.
    - &id009
      name: gross_amount
      description: Positive for money that the gateway takes in. A refund or payout is negative.
    - &id010
      name: fee_amount
      description: What the gateway keeps, with its tax.
    - &id011
      name: net_amount
      description: The gross less the fee.
    - &id012
      name: charged_amount
      description: What the customer paid, signed as the gross, if it was converted.
    - &id013
      name: charged_currency_code
      description: The currency that the customer paid in.
    - &id014
      name: source_id
      description: The charge, refund, dispute or payout that the line is for.
    - &id015
      name: narrative
      description: Its description, order reference and metadata, less any email address.
      config:
        tags:
        - personal
    - &id016
      name: payout_id
      description: The payout that includes it or, for a payout, its own ID.
    - &id017
      name: payout_date
      description: The day on which the payout is due at the bank.
    - &id018
      name: payout_reference
      description: The bank's reference for the payout.
    - &id019
      name: word_list
      description: The list in the `gateway_words` seed from which the marts take the line's type, by its `provider_type`.
        If empty, they take `line_type`.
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
- name: input_gateway_settlement
  description: What a payment gateway took in, kept and paid out. One row per accepted row of each committed run, including
    reversed runs.
  config:
    schema: inputs
    alias: gateway_settlement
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
  - *id017
  - *id018
  - *id019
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
