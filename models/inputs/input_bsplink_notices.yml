# Generated from loader/landing/catalog/bsplink-notices.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_bsplink_notices
    description: BSPlink's notices that a file is ready to download.
    columns:
    - {name: notice_id, description: The sender's ID of the notice.}
    - {name: file_name, description: The file that is ready.}
    - {name: file_type, description: 'What it is, such as `hot`.'}
    - {name: agent_code, description: The IATA code of the office.}
    - {name: country_code, description: The BSP's country.}
    - {name: period_end, description: The last day of the billing period.}
    - {name: available_at, description: When it became available.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_bsplink_notices
  description: BSPlink's notices that a file is ready to download. One row per notice_id, as last imported.
  config: {schema: inputs, alias: bsplink_notices}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: notice_id, data_type: string, description: The sender's ID of the notice.}
  - {name: file_name, data_type: string, description: The file that is ready.}
  - {name: file_type, data_type: string, description: 'What it is, such as `hot`.'}
  - {name: agent_code, data_type: string, description: The IATA code of the office.}
  - {name: country_code, data_type: string, description: The BSP's country.}
  - {name: period_end, data_type: date, description: The last day of the billing period.}
  - {name: available_at, data_type: timestamptz, description: When it became available.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
