# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: stg_channels
  description: Every version of every row of `channels.csv`, typed and renamed.
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: channel_id, description: Zaui's ID of the channel.}
  - {name: channel_name, description: Name of the channel.}
  - {name: channel_type, description: Kind of channel.}
  - {name: source_created_at, description: When the channel was created in Zaui.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
