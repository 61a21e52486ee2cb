# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: organizations
  description: The Zaui organization that made the export. One row per `organization_id`, as last sent.
  data_tests:
  - one_row_per:
      name: organizations_has_one_row_per_key
      arguments:
        key: [organization_id]
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: organization_name, description: Trading name.}
  - {name: address_line1, description: Street address of the business.}
  - {name: city, description: City of the business.}
  - {name: region, description: 'Province, state or region of the business.'}
  - {name: postal_code, description: Postal code of the business.}
  - {name: country_code, description: Country of the business.}
  - {name: time_zone, description: IANA time zone. It decides every local date in the marts.}
  - {name: currency_code, description: The organization's home currency.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
