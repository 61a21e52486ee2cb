# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: stg_offerings
  description: Every version of every row of `offerings.csv`, typed and renamed.
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: offering_id, description: 'The offering, as `type:id`, such as `activity:501`.'}
  - {name: offering_type, description: 'Kind of offering, as in the prefix of its ID.'}
  - {name: sellable_family, description: Zaui's broader family for the offering.}
  - {name: activity_subtype, description: 'Kind of activity, for activities.'}
  - {name: offering_name, description: Name of the offering.}
  - {name: status, description: Status of the offering.}
  - {name: bookable_from, description: First day that it can be booked.}
  - {name: bookable_to, description: Last day that it can be booked.}
  - {name: source_created_at, description: When the offering was created in Zaui.}
  - {name: source_modified_at, description: When Zaui last changed the offering.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
