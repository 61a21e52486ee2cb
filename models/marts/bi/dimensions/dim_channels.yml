models:
  - name: dim_channels
    description: >
      One row per channel that Zaui or an import has named, and one per organization for "none", so that
      every fact finds its row.
    config: {meta: {primary_key: [channel_key]}}
    data_tests:
      - one_row_per:
          name: dim_channels_has_one_row_per_key
          arguments: {key: [channel_key]}
    columns:
      - {name: channel_key, data_type: string, description: "The organization's ID and the channel's, joined by a bar."}
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: channel_id, data_type: string, description: Zaui's ID of the channel. Null for none.}
      - name: is_resolved
        data_type: boolean
        description: False for an ID that Zaui has sent no record of.
      - {name: channel_name, data_type: string, description: "Name of the channel, or a stand-in."}
      - {name: channel_type, data_type: string, description: Kind of channel.}
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
      - {name: created_at, data_type: timestamptz, description: When the channel was created in Zaui.}
