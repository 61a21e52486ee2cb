# Generated from loader/landing/catalog/vat-receipts.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_vat_receipts
    description: What was filed with a tax authority, keyed in from its receipt.
    columns:
    - {name: tax_name, description: 'The tax, as Zaui names it.'}
    - {name: period_start, description: The return's first day.}
    - {name: period_end, description: Its last day.}
    - {name: filed_reference, description: The authority's reference.}
    - {name: filed_date, description: The day of filing.}
    - {name: tax_amount, description: The tax on sales that was declared.}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_vat_receipts
  description: What was filed with a tax authority, keyed in from its receipt. One row per tax_name, period_start, currency_code,
    as last imported.
  config: {schema: inputs, alias: vat_receipts}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: tax_name, data_type: string, description: 'The tax, as Zaui names it.'}
  - {name: period_start, data_type: date, description: The return's first day.}
  - {name: period_end, data_type: date, description: Its last day.}
  - {name: filed_reference, data_type: string, description: The authority's reference.}
  - {name: filed_date, data_type: date, description: The day of filing.}
  - {name: tax_amount, data_type: 'decimal(18, 4)', description: The tax on sales that was declared.}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
