# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: stg_taxes
  description: Every version of every row of `taxes.csv`, typed and renamed.
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: booking_id, description: The booking that is taxed.}
  - {name: tax_name, description: Name of the tax. It can repeat within a booking.}
  - {name: amount, description: 'Tax charged, in the booking''s currency.'}
  - {name: last_date_modified_at, description: When Zaui last changed the row.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
