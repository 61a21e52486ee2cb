# Generated from loader/landing/catalog/attachments.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_attachments
    description: A PDF or an image, linked to a booking, customer or supplier. Give the ID with `--set`.
    columns:
    - {name: sha256, description: 'The file''s checksum, which names it in the archive.'}
    - {name: media_type, description: What kind of file it is.}
    - {name: booking_id, description: The booking that it is about.}
    - {name: customer_id, description: The customer that it is about.}
    - {name: supplier_id, description: The supplier that it is about.}
    - name: file_name
      description: The file's name.
      config:
        tags: [personal]
    - name: note
      description: What it shows.
      config:
        tags: [personal]
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_attachments
  description: A PDF or an image, linked to a booking, customer or supplier. Give the ID with `--set`. One row per sha256,
    as last imported.
  config: {schema: inputs, alias: attachments}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: sha256, data_type: string, description: 'The file''s checksum, which names it in the archive.'}
  - {name: media_type, data_type: string, description: What kind of file it is.}
  - {name: booking_id, data_type: string, description: The booking that it is about.}
  - {name: customer_id, data_type: string, description: The customer that it is about.}
  - {name: supplier_id, data_type: string, description: The supplier that it is about.}
  - name: file_name
    data_type: string
    description: The file's name.
    config:
      tags: [personal]
  - name: note
    data_type: string
    description: What it shows.
    config:
      tags: [personal]
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
