# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: price_codes
  description: Labels for the prices that lines were sold at. They do not reproduce Zaui's pricing. One row per `organization_id`
    and `price_code_id`, as last sent.
  data_tests:
  - one_row_per:
      name: price_codes_has_one_row_per_key
      arguments:
        key: [organization_id, price_code_id]
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: price_code_id, description: Zaui's ID of the price code.}
  - {name: price_code_name, description: Name of the price code.}
  - {name: source_created_at, description: When the price code was created in Zaui.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
