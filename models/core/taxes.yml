# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: taxes
  description: A booking's tax rows. They have no ID, and identical rows all count. One row per row of each booking's latest
    set.
  data_tests:
  - holds_latest_sets:
      name: taxes_holds_latest_sets
      arguments: {staged: ref('stg_taxes'), dataset: taxes}
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: booking_id, description: The booking that is taxed.}
  - {name: tax_name, description: Name of the tax. It can repeat within a booking.}
  - {name: amount, description: 'Tax charged, in the booking''s currency.'}
  - {name: last_date_modified_at, description: When Zaui last changed the row.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
