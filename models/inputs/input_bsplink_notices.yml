# Generated from loader/landing/catalog/bsplink-notices.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_bsplink_notices
    description: BSPlink's notices that a file is ready to download.
    columns:
    - &id001
      name: notice_id
      description: The sender's ID of the notice.
    - &id002
      name: file_name
      description: The file that is ready.
    - &id003
      name: file_type
      description: What it is, such as `hot`.
    - &id004
      name: agent_code
      description: The IATA code of the office.
    - &id005
      name: country_code
      description: The BSP's country.
    - &id006
      name: period_end
      description: The last day of the billing period.
    - &id007
      name: available_at
      description: When it became available.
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
- name: input_bsplink_notices
  description: BSPlink's notices that a file is ready to download. One row per notice_id, as last imported.
  config:
    schema: inputs
    alias: bsplink_notices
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
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
