models:
  - name: dim_price_codes
    description: >
      One row per price code that Zaui has sent or mentioned, and one per organization for "none", so that
      every fact finds its row.
    config: {meta: {primary_key: [price_code_key]}}
    data_tests:
      - one_row_per:
          name: dim_price_codes_has_one_row_per_key
          arguments: {key: [price_code_key]}
    columns:
      - name: price_code_key
        data_type: string
        description: "The organization's ID and the price code's, joined by a bar."
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: price_code_id, data_type: string, description: Zaui's ID of the price code. Null for none.}
      - name: is_resolved
        data_type: boolean
        description: False for an ID that Zaui has mentioned but sent no record of.
      - {name: price_code_name, data_type: string, description: "Name of the price code, or a stand-in."}
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
      - {name: created_at, data_type: timestamptz, description: When the price code was created in Zaui.}
