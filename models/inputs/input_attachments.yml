# Generated from loader/landing/catalog/attachments.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_attachments
    description: A PDF or an image, linked to a booking, customer or supplier. Give the ID with `--set`.
    columns:
    - &id001
      name: sha256
      description: The file's checksum, which names it in the archive.
    - &id002
      name: media_type
      description: What kind of file it is.
    - &id003
      name: booking_id
      description: The booking that it is about.
    - &id004
      name: customer_id
      description: The customer that it is about.
    - &id005
      name: supplier_id
      description: The supplier that it is about.
    - &id006
      name: file_name
      description: The file's name.
      config:
        tags:
        - personal
    - &id007
      name: note
      description: What it shows.
      config:
        tags:
        - personal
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
- name: input_attachments
  description: A PDF or an image, linked to a booking, customer or supplier. Give the ID with `--set`. One row per sha256,
    as last imported.
  config:
    schema: inputs
    alias: attachments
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
