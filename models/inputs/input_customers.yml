# Generated from loader/landing/catalog/customers.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_customers
    description: Customers from before Zaui, with their address and contact details.
    columns:
    - &id001
      name: customer_id
      description: The customer's ID. Use Zaui's where there is one.
    - &id002
      name: first_name
      description: Given name.
      config:
        tags:
        - personal
    - &id003
      name: last_name
      description: Family name.
      config:
        tags:
        - personal
    - &id004
      name: customer_name
      description: A company's name, or a person's whole name.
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
      description: City of residence.
      config:
        tags:
        - personal
    - &id010
      name: region
      description: Province, state or region of residence.
      config:
        tags:
        - personal
    - &id011
      name: postal_code
      description: Postal code of residence.
      config:
        tags:
        - personal
    - &id012
      name: country_code
      description: Country of residence.
    - &id013
      name: status
      description: Status of the profile.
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
- name: input_customers
  description: Customers from before Zaui, with their address and contact details. One row per customer_id, as last imported.
  config:
    schema: inputs
    alias: customers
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
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
