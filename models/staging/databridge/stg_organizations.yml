# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: stg_organizations
  description: Every version of every row of `organization.csv`, typed and renamed.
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
