# Generated from loader/landing/catalog/suppliers.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_suppliers
    description: Suppliers, each with an address and a bank account.
    columns:
    - &id001
      name: supplier_id
      description: The supplier's ID.
    - &id002
      name: supplier_name
      description: Trading name.
    - &id003
      name: supplier_type
      description: What it supplies, such as airline or hotel.
    - &id004
      name: tax_number
      description: Its tax or VAT registration.
      config:
        tags:
        - personal
    - &id005
      name: email
      description: Email address.
      config:
        tags:
        - personal
    - &id006
      name: phone
      description: Phone number.
      config:
        tags:
        - personal
    - &id007
      name: address_line1
      description: First line of the street address.
      config:
        tags:
        - personal
    - &id008
      name: address_line2
      description: Second line of the street address.
      config:
        tags:
        - personal
    - &id009
      name: city
      description: City.
      config:
        tags:
        - personal
    - &id010
      name: region
      description: Province, state or region.
      config:
        tags:
        - personal
    - &id011
      name: postal_code
      description: Postal code.
      config:
        tags:
        - personal
    - &id012
      name: country_code
      description: Country. Withholding rates go by its two-letter code.
    - &id013
      name: currency_code
      description: The currency that it is paid in. If empty, the organization's own.
    - &id014
      name: payment_terms_days
      description: Days from invoice to payment.
    - &id015
      name: withholding_type
      description: The `payment_type` in `withholding-rates` that applies to it. If empty, services.
    - &id016
      name: bank_name
      description: Its bank.
    - &id017
      name: bank_account
      description: Its account number or IBAN.
      config:
        tags:
        - personal
    - &id018
      name: bank_code
      description: BIC, sort code or routing number.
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
- name: input_suppliers
  description: Suppliers, each with an address and a bank account. One row per supplier_id, as last imported.
  config:
    schema: inputs
    alias: suppliers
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
  - *id009
  - *id010
  - *id011
  - *id012
  - *id013
  - *id014
  - *id015
  - *id016
  - *id017
  - *id018
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
