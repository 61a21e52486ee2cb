# Generated from loader/landing/catalog/bsp-hot.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_bsp_hot
    description: 'IATA BSP''s billing, from a HOT file: one row per ticket, refund or memo.'
    columns:
    - {name: document_number, description: 'The ticket or memo: 13 digits, with no check digit.'}
    - {name: transaction_code, description: 'DISH''s code, such as `TKTT`, `RFND` or `ADMA`.'}
    - {name: issue_date, description: The day of issue.}
    - {name: period_end, description: The last day of the billing period.}
    - {name: agent_code, description: The office's IATA number.}
    - {name: airline_code, description: The ticketing airline's three digits.}
    - {name: record_locator, description: 'The PNR, without its reservation system.'}
    - {name: related_document_number, description: The first document that a refund or memo is for.}
    - {name: conjunction_numbers, description: 'The further tickets of a long journey, with spaces between.'}
    - name: passenger_name
      description: The passenger.
      config:
        tags: [personal]
    - {name: currency_code, description: Three-letter currency.}
    - {name: fare_amount, description: 'The fare, as COBL states it. In every amount, positive means that the agent owes.'}
    - {name: tax_amount, description: 'Taxes, fees and charges.'}
    - {name: total_amount, description: The document's value. A refund is negative.}
    - {name: commission_amount, description: 'The effective commission, which is negative on a sale.'}
    - {name: commission_tax_amount, description: Tax on the commission.}
    - {name: card_amount, description: 'What the airline collects itself, by card.'}
    - {name: remittance_amount, description: What the agent pays BSP for it.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_bsp_hot
  description: 'IATA BSP''s billing, from a HOT file: one row per ticket, refund or memo. One row per accepted row of each
    committed run, including reversed runs.'
  config: {schema: inputs, alias: bsp_hot}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: document_number, data_type: string, description: 'The ticket or memo: 13 digits, with no check digit.'}
  - {name: transaction_code, data_type: string, description: 'DISH''s code, such as `TKTT`, `RFND` or `ADMA`.'}
  - {name: issue_date, data_type: date, description: The day of issue.}
  - {name: period_end, data_type: date, description: The last day of the billing period.}
  - {name: agent_code, data_type: string, description: The office's IATA number.}
  - {name: airline_code, data_type: string, description: The ticketing airline's three digits.}
  - {name: record_locator, data_type: string, description: 'The PNR, without its reservation system.'}
  - {name: related_document_number, data_type: string, description: The first document that a refund or memo is for.}
  - {name: conjunction_numbers, data_type: string, description: 'The further tickets of a long journey, with spaces between.'}
  - name: passenger_name
    data_type: string
    description: The passenger.
    config:
      tags: [personal]
  - {name: currency_code, data_type: string, description: Three-letter currency.}
  - {name: fare_amount, data_type: 'decimal(18, 4)', description: 'The fare, as COBL states it. In every amount, positive
      means that the agent owes.'}
  - {name: tax_amount, data_type: 'decimal(18, 4)', description: 'Taxes, fees and charges.'}
  - {name: total_amount, data_type: 'decimal(18, 4)', description: The document's value. A refund is negative.}
  - {name: commission_amount, data_type: 'decimal(18, 4)', description: 'The effective commission, which is negative on a
      sale.'}
  - {name: commission_tax_amount, data_type: 'decimal(18, 4)', description: Tax on the commission.}
  - {name: card_amount, data_type: 'decimal(18, 4)', description: 'What the airline collects itself, by card.'}
  - {name: remittance_amount, data_type: 'decimal(18, 4)', description: What the agent pays BSP for it.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
