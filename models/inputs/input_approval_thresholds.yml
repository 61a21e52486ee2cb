# Generated from loader/landing/catalog/approval-thresholds.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_approval_thresholds
    description: The size over which any import waits for approval.
    columns:
    - {name: kind, description: 'The input, or `*` for all.'}
    - {name: max_rows, description: The most rows that need no approval.}
    - {name: max_amount, description: 'The largest amount on one row that needs none, in any currency.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_approval_thresholds
  description: The size over which any import waits for approval. One row per kind, as last imported.
  config: {schema: inputs, alias: approval_thresholds}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: kind, data_type: string, description: 'The input, or `*` for all.'}
  - {name: max_rows, data_type: integer, description: The most rows that need no approval.}
  - {name: max_amount, data_type: 'decimal(18, 4)', description: 'The largest amount on one row that needs none, in any currency.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
