# Generated from loader/landing/catalog/notification-templates.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_notification_templates
    description: Your wording for the message that an import sends its owner.
    columns:
    - {name: template_name, description: The outcome that the message reports. It is the file's name without its extension.}
    - {name: media_type, description: 'HTML, Markdown or plain text.'}
    - {name: body, description: 'The text, with fields such as `$kind` and `$summary`.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_notification_templates
  description: Your wording for the message that an import sends its owner. One row per template_name, as last imported.
  config: {schema: inputs, alias: notification_templates}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: template_name, data_type: string, description: The outcome that the message reports. It is the file's name without
      its extension.}
  - {name: media_type, data_type: string, description: 'HTML, Markdown or plain text.'}
  - {name: body, data_type: string, description: 'The text, with fields such as `$kind` and `$summary`.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
