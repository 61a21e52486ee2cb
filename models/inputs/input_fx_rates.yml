# Generated from loader/landing/catalog/fx-rates.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_fx_rates
    description: Exchange rates, one a day for each pair of currencies.
    columns:
    - {name: rate_date, description: The day from which it holds.}
    - {name: base_currency_code, description: The currency of which one unit is priced.}
    - {name: quote_currency_code, description: The currency that the price is in.}
    - {name: rate, description: What one unit of the base buys.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_fx_rates
  description: Exchange rates, one a day for each pair of currencies. One row per rate_date, base_currency_code, quote_currency_code,
    as last imported.
  config: {schema: inputs, alias: fx_rates}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: rate_date, data_type: date, description: The day from which it holds.}
  - {name: base_currency_code, data_type: string, description: The currency of which one unit is priced.}
  - {name: quote_currency_code, data_type: string, description: The currency that the price is in.}
  - {name: rate, data_type: 'decimal(38, 18)', description: What one unit of the base buys.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
