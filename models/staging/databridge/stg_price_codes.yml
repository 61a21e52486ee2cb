# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: stg_price_codes
  description: Every version of every row of `price_codes.csv`, typed and renamed.
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: price_code_id, description: Zaui's ID of the price code.}
  - {name: price_code_name, description: Name of the price code.}
  - {name: source_created_at, description: When the price code was created in Zaui.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
