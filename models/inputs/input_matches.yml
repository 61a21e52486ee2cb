# Generated from loader/landing/catalog/matches.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_matches
    description: Manual decisions on lines that reconciliation left open or matched wrongly.
    columns:
    - {name: line_key, description: 'The bank, gateway, BSP or supplier line.'}
    - {name: action, description: '`match` it to the record, `unmatch` it, post it as a bank `charge` or as `interest`, or
        `ignore` it as booked elsewhere.'}
    - {name: record_key, description: 'For a match: the payment, payout or transfer or, for a document, the booking. Give
        a row for each.'}
    - name: note
      description: Why.
      config:
        tags: [personal]
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_matches
  description: Manual decisions on lines that reconciliation left open or matched wrongly. One row per accepted row of each
    committed run, including reversed runs.
  config: {schema: inputs, alias: matches}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: line_key, data_type: string, description: 'The bank, gateway, BSP or supplier line.'}
  - {name: action, data_type: string, description: '`match` it to the record, `unmatch` it, post it as a bank `charge` or
      as `interest`, or `ignore` it as booked elsewhere.'}
  - {name: record_key, data_type: string, description: 'For a match: the payment, payout or transfer or, for a document, the
      booking. Give a row for each.'}
  - name: note
    data_type: string
    description: Why.
    config:
      tags: [personal]
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
