# Generated from loader/landing/catalog/customers.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_customers
    description: Customers from before Zaui, with their address and contact details.
    columns:
    - {name: customer_id, description: The customer's ID. Use Zaui's where there is one.}
    - name: first_name
      description: Given name.
      config:
        tags: [personal]
    - name: last_name
      description: Family name.
      config:
        tags: [personal]
    - name: customer_name
      description: A company's name, or a person's whole name.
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
      description: City of residence.
      config:
        tags: [personal]
    - name: region
      description: Province, state or region of residence.
      config:
        tags: [personal]
    - name: postal_code
      description: Postal code of residence.
      config:
        tags: [personal]
    - {name: country_code, description: Country of residence.}
    - {name: status, description: Status of the profile.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_customers
  description: Customers from before Zaui, with their address and contact details. One row per customer_id, as last imported.
  config: {schema: inputs, alias: customers}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: customer_id, data_type: string, description: The customer's ID. Use Zaui's where there is one.}
  - name: first_name
    data_type: string
    description: Given name.
    config:
      tags: [personal]
  - name: last_name
    data_type: string
    description: Family name.
    config:
      tags: [personal]
  - name: customer_name
    data_type: string
    description: A company's name, or a person's whole name.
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
    description: City of residence.
    config:
      tags: [personal]
  - name: region
    data_type: string
    description: Province, state or region of residence.
    config:
      tags: [personal]
  - name: postal_code
    data_type: string
    description: Postal code of residence.
    config:
      tags: [personal]
  - {name: country_code, data_type: string, description: Country of residence.}
  - {name: status, data_type: string, description: Status of the profile.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
