# Generated from loader/landing/catalog/bsp-memos.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_bsp_memos
    description: Airlines' debit and credit memos (ADM and ACM), as BSPlink or ARC lists them.
    columns:
    - {name: memo_number, description: 'The memo''s number. A ten-digit number is prefixed with the airline''s code, as in
        a HOT file.'}
    - {name: memo_type, description: 'A debit or a credit. `ADMA`, Debit Memo, `CM` and the like are understood.'}
    - {name: issue_date, description: The day of issue.}
    - {name: airline_code, description: The airline that issued it.}
    - {name: related_document_number, description: The ticket that it is about.}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - {name: amount, description: 'The amount, without a sign. `memo_type` gives its direction.'}
    - {name: provider_status, description: The file's own word for the status. It is taken from `status`.}
    - {name: status, description: 'The memo''s status. The `travel_statuses` seed lists other words for these, such as Deleted.'}
    - name: note
      description: Why it was issued.
      config:
        tags: [personal]
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_bsp_memos
  description: Airlines' debit and credit memos (ADM and ACM), as BSPlink or ARC lists them. One row per accepted row of each
    committed run, including reversed runs.
  config: {schema: inputs, alias: bsp_memos}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: memo_number, data_type: string, description: 'The memo''s number. A ten-digit number is prefixed with the airline''s
      code, as in a HOT file.'}
  - {name: memo_type, data_type: string, description: 'A debit or a credit. `ADMA`, Debit Memo, `CM` and the like are understood.'}
  - {name: issue_date, data_type: date, description: The day of issue.}
  - {name: airline_code, data_type: string, description: The airline that issued it.}
  - {name: related_document_number, data_type: string, description: The ticket that it is about.}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - {name: amount, data_type: 'decimal(18, 4)', description: 'The amount, without a sign. `memo_type` gives its direction.'}
  - {name: provider_status, data_type: string, description: The file's own word for the status. It is taken from `status`.}
  - {name: status, data_type: string, description: 'The memo''s status. The `travel_statuses` seed lists other words for these,
      such as Deleted.'}
  - name: note
    data_type: string
    description: Why it was issued.
    config:
      tags: [personal]
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
