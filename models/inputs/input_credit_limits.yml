# Generated from loader/landing/catalog/credit-limits.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_credit_limits
    description: Customers' credit limits. Every change is kept.
    columns:
    - {name: customer_id, description: The customer.}
    - {name: credit_limit, description: The most that the customer may owe.}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - {name: effective_date, description: 'The day from which it holds. If empty, at once.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_credit_limits
  description: Customers' credit limits. Every change is kept. One row per customer_id, currency_code, effective_date, as
    last imported.
  config: {schema: inputs, alias: credit_limits}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: customer_id, data_type: string, description: The customer.}
  - {name: credit_limit, data_type: 'decimal(18, 4)', description: The most that the customer may owe.}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - {name: effective_date, data_type: date, description: 'The day from which it holds. If empty, at once.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
