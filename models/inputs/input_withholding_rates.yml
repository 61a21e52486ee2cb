# Generated from loader/landing/catalog/withholding-rates.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_withholding_rates
    description: Withholding tax rates, by country and kind of payment.
    columns:
    - {name: country_code, description: The payee's country.}
    - {name: payment_type, description: 'The kind of payment, such as services or royalties.'}
    - {name: rate_percent, description: The rate.}
    - {name: valid_from, description: First day of the rate.}
    - {name: valid_to, description: 'Last day, if it ends.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_withholding_rates
  description: Withholding tax rates, by country and kind of payment. One row per country_code, payment_type, valid_from,
    as last imported.
  config: {schema: inputs, alias: withholding_rates}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: country_code, data_type: string, description: The payee's country.}
  - {name: payment_type, data_type: string, description: 'The kind of payment, such as services or royalties.'}
  - {name: rate_percent, data_type: 'decimal(9, 6)', description: The rate.}
  - {name: valid_from, data_type: date, description: First day of the rate.}
  - {name: valid_to, data_type: date, description: 'Last day, if it ends.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
