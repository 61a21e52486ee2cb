# Generated from loader/landing/catalog/screening-decisions.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_screening_decisions
    description: Reviewers' decisions on the candidates that screening found.
    columns:
    - {name: customer_id, description: 'The customer, if it is one.'}
    - {name: supplier_id, description: 'The supplier, if it is one.'}
    - name: screened_name
      description: Their name, as the candidate has it.
      config:
        tags: [personal]
    - {name: list_name, description: The list.}
    - {name: listing_id, description: The entry on that list.}
    - {name: review_decision, description: '`cleared` if they are someone else, `confirmed` if they are the one listed.'}
    - {name: reviewed_by, description: Who decided.}
    - name: review_note
      description: Why.
      config:
        tags: [personal]
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_screening_decisions
  description: Reviewers' decisions on the candidates that screening found. One row per accepted row of each committed run,
    except reversed runs.
  config: {schema: inputs, alias: screening_decisions}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: customer_id, data_type: string, description: 'The customer, if it is one.'}
  - {name: supplier_id, data_type: string, description: 'The supplier, if it is one.'}
  - name: screened_name
    data_type: string
    description: Their name, as the candidate has it.
    config:
      tags: [personal]
  - {name: list_name, data_type: string, description: The list.}
  - {name: listing_id, data_type: string, description: The entry on that list.}
  - {name: review_decision, data_type: string, description: '`cleared` if they are someone else, `confirmed` if they are the
      one listed.'}
  - {name: reviewed_by, data_type: string, description: Who decided.}
  - name: review_note
    data_type: string
    description: Why.
    config:
      tags: [personal]
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
