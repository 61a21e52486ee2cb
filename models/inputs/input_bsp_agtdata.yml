# Generated from loader/landing/catalog/bsp-agtdata.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_bsp_agtdata
    description: 'BSPlink''s billing analysis or AGTDATA, saved as a table: one row per ticket, refund or memo.'
    columns:
    - {name: document_number, description: 'The ticket or memo: 13 digits, with no check digit.'}
    - {name: transaction_code, description: 'The DISH transaction code. Words such as Sale, Refund, Void and Debit Memo are
        converted to their codes.'}
    - {name: issue_date, description: The day of issue.}
    - {name: period_end, description: 'The last day of the billing period. If empty, the day of issue.'}
    - {name: agent_code, description: The office's IATA or ARC number.}
    - {name: airline_code, description: 'The ticketing airline. If empty, the document''s first three digits.'}
    - {name: record_locator, description: 'The PNR, without its reservation system.'}
    - {name: related_document_number, description: The document that a refund or memo is for.}
    - name: passenger_name
      description: The passenger.
      config:
        tags: [personal]
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - {name: remittance_amount, description: 'What the agent pays for it. In every amount, positive means that the agent owes.'}
    - {name: fare_amount, description: 'The fare. If empty, the total less the taxes.'}
    - {name: tax_amount, description: 'Taxes, fees and charges.'}
    - {name: total_amount, description: The document's value. A refund or credit is made negative.}
    - {name: commission_amount, description: 'The commission. It is made negative on a sale, and positive on a refund.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_bsp_agtdata
  description: 'BSPlink''s billing analysis or AGTDATA, saved as a table: one row per ticket, refund or memo. One row per
    accepted row of each committed run, including reversed runs.'
  config: {schema: inputs, alias: bsp_agtdata}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: document_number, data_type: string, description: 'The ticket or memo: 13 digits, with no check digit.'}
  - {name: transaction_code, data_type: string, description: 'The DISH transaction code. Words such as Sale, Refund, Void
      and Debit Memo are converted to their codes.'}
  - {name: issue_date, data_type: date, description: The day of issue.}
  - {name: period_end, data_type: date, description: 'The last day of the billing period. If empty, the day of issue.'}
  - {name: agent_code, data_type: string, description: The office's IATA or ARC number.}
  - {name: airline_code, data_type: string, description: 'The ticketing airline. If empty, the document''s first three digits.'}
  - {name: record_locator, data_type: string, description: 'The PNR, without its reservation system.'}
  - {name: related_document_number, data_type: string, description: The document that a refund or memo is for.}
  - name: passenger_name
    data_type: string
    description: The passenger.
    config:
      tags: [personal]
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - {name: remittance_amount, data_type: 'decimal(18, 4)', description: 'What the agent pays for it. In every amount, positive
      means that the agent owes.'}
  - {name: fare_amount, data_type: 'decimal(18, 4)', description: 'The fare. If empty, the total less the taxes.'}
  - {name: tax_amount, data_type: 'decimal(18, 4)', description: 'Taxes, fees and charges.'}
  - {name: total_amount, data_type: 'decimal(18, 4)', description: The document's value. A refund or credit is made negative.}
  - {name: commission_amount, data_type: 'decimal(18, 4)', description: 'The commission. It is made negative on a sale, and
      positive on a refund.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
