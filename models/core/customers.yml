# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: customers
  description: Customer profiles, reached through booking items. A redacted export leaves the personal details empty. One
    row per `organization_id` and `customer_id`, as last sent.
  data_tests:
  - one_row_per:
      name: customers_has_one_row_per_key
      arguments:
        key: [organization_id, customer_id]
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: customer_id, description: Zaui's ID of the customer. Leading zeros are part of it.}
  - {name: status, description: Status of the profile.}
  - name: first_name
    description: Given name.
    config:
      tags: [personal]
  - name: last_name
    description: Family name.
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
  - {name: source_created_at, description: When the profile was created in Zaui.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
