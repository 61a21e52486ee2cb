# Generated from loader/landing/catalog/bsp-hot.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_bsp_hot
    description: 'IATA BSP''s billing, from a HOT file: one row per ticket, refund or memo.'
    columns:
    - &id001
      name: document_number
      description: 'The ticket or memo: 13 digits, with no check digit.'
    - &id002
      name: transaction_code
      description: DISH's code, such as `TKTT`, `RFND` or `ADMA`.
    - &id003
      name: issue_date
      description: The day of issue.
    - &id004
      name: period_end
      description: The last day of the billing period.
    - &id005
      name: agent_code
      description: The office's IATA number.
    - &id006
      name: airline_code
      description: The ticketing airline's three digits.
    - &id007
      name: record_locator
      description: The PNR, without its reservation system.
    - &id008
      name: related_document_number
      description: The first document that a refund or memo is for.
    - &id009
      name: conjunction_numbers
      description: The further tickets of a long journey, with spaces between.
    - &id010
      name: passenger_name
      description: The passenger.
      config:
        tags:
        - personal
    - &id011
      name: currency_code
      description: Three-letter currency.
    - &id012
      name: fare_amount
      description: The fare, as COBL states it. In every amount, positive means that the agent owes.
    - &id013
      name: tax_amount
      description: Taxes, fees and charges.
    - &id014
      name: total_amount
      description: The document's value. A refund is negative.
    - &id015
      name: commission_amount
      description: The effective commission, which is negative on a sale.
    - &id016
      name: commission_tax_amount
      description: Tax on the commission.
    - &id017
      name: card_amount
      description: What the airline collects itself, by card.
    - &id018
      name: remittance_amount
      description: What the agent pays BSP for it.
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
- name: input_bsp_hot
  description: 'IATA BSP''s billing, from a HOT file: one row per ticket, refund or memo. One row per accepted row of each
    committed run, including reversed runs.'
  config:
    schema: inputs
    alias: bsp_hot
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
