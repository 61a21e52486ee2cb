models:
  - name: dim_portals
    description: >
      One row per portal that an item has named, and one per organization for "none".
    config: {meta: {primary_key: [portal_key]}}
    data_tests:
      - one_row_per:
          name: dim_portals_has_one_row_per_key
          arguments: {key: [portal_key]}
    columns:
      - {name: portal_key, data_type: string, description: "The organization's ID and the portal's, joined by a bar."}
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: portal_id, data_type: string, description: Zaui's ID of the portal. Null for none.}
      - name: portal_name
        data_type: string
        description: "The name that it last had on an item, or a placeholder made from its ID."
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
