# Generated from loader/landing/catalog/screening-decisions.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_screening_decisions
    description: Reviewers' decisions on the candidates that screening found.
    columns:
    - &id001
      name: customer_id
      description: The customer, if it is one.
    - &id002
      name: supplier_id
      description: The supplier, if it is one.
    - &id003
      name: screened_name
      description: Their name, as the candidate has it.
      config:
        tags:
        - personal
    - &id004
      name: list_name
      description: The list.
    - &id005
      name: listing_id
      description: The entry on that list.
    - &id006
      name: review_decision
      description: '`cleared` if they are someone else, `confirmed` if they are the one listed.'
    - &id007
      name: reviewed_by
      description: Who decided.
    - &id008
      name: review_note
      description: Why.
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
- name: input_screening_decisions
  description: Reviewers' decisions on the candidates that screening found. One row per accepted row of each committed run,
    except reversed runs.
  config:
    schema: inputs
    alias: screening_decisions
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
  - *id008
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
