# Generated from loader/landing/catalog/suppliers.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_suppliers
    description: Suppliers, each with an address and a bank account.
    columns:
    - {name: supplier_id, description: The supplier's ID.}
    - {name: supplier_name, description: Trading name.}
    - {name: supplier_type, description: 'What it supplies, such as airline or hotel.'}
    - name: tax_number
      description: Its tax or VAT registration.
      config:
        tags: [personal]
    - name: email
      description: Email address.
      config:
        tags: [personal]
    - name: phone
      description: Phone number.
      config:
        tags: [personal]
    - name: address_line1
      description: First line of the street address.
      config:
        tags: [personal]
    - name: address_line2
      description: Second line of the street address.
      config:
        tags: [personal]
    - name: city
      description: City.
      config:
        tags: [personal]
    - name: region
      description: Province, state or region.
      config:
        tags: [personal]
    - name: postal_code
      description: Postal code.
      config:
        tags: [personal]
    - {name: country_code, description: Country. Withholding rates go by its two-letter code.}
    - {name: currency_code, description: 'The currency that it is paid in. If empty, the organization''s own.'}
    - {name: payment_terms_days, description: Days from invoice to payment.}
    - {name: withholding_type, description: 'The `payment_type` in `withholding-rates` that applies to it. If empty, services.'}
    - {name: bank_name, description: Its bank.}
    - name: bank_account
      description: Its account number or IBAN.
      config:
        tags: [personal]
    - name: bank_code
      description: BIC, sort code or routing number.
      config:
        tags: [personal]
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_suppliers
  description: Suppliers, each with an address and a bank account. One row per supplier_id, as last imported.
  config: {schema: inputs, alias: suppliers}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: supplier_id, data_type: string, description: The supplier's ID.}
  - {name: supplier_name, data_type: string, description: Trading name.}
  - {name: supplier_type, data_type: string, description: 'What it supplies, such as airline or hotel.'}
  - name: tax_number
    data_type: string
    description: Its tax or VAT registration.
    config:
      tags: [personal]
  - name: email
    data_type: string
    description: Email address.
    config:
      tags: [personal]
  - name: phone
    data_type: string
    description: Phone number.
    config:
      tags: [personal]
  - name: address_line1
    data_type: string
    description: First line of the street address.
    config:
      tags: [personal]
  - name: address_line2
    data_type: string
    description: Second line of the street address.
    config:
      tags: [personal]
  - name: city
    data_type: string
    description: City.
    config:
      tags: [personal]
  - name: region
    data_type: string
    description: Province, state or region.
    config:
      tags: [personal]
  - name: postal_code
    data_type: string
    description: Postal code.
    config:
      tags: [personal]
  - {name: country_code, data_type: string, description: Country. Withholding rates go by its two-letter code.}
  - {name: currency_code, data_type: string, description: 'The currency that it is paid in. If empty, the organization''s
      own.'}
  - {name: payment_terms_days, data_type: integer, description: Days from invoice to payment.}
  - {name: withholding_type, data_type: string, description: 'The `payment_type` in `withholding-rates` that applies to it.
      If empty, services.'}
  - {name: bank_name, data_type: string, description: Its bank.}
  - name: bank_account
    data_type: string
    description: Its account number or IBAN.
    config:
      tags: [personal]
  - name: bank_code
    data_type: string
    description: BIC, sort code or routing number.
    config:
      tags: [personal]
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
