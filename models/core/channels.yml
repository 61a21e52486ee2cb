# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: channels
  description: The channels that bookings come through. One row per `organization_id` and `channel_id`, as last sent.
  data_tests:
  - one_row_per:
      name: channels_has_one_row_per_key
      arguments:
        key: [organization_id, channel_id]
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: channel_id, description: Zaui's ID of the channel.}
  - {name: channel_name, description: Name of the channel.}
  - {name: channel_type, description: Kind of channel.}
  - {name: source_created_at, description: When the channel was created in Zaui.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
