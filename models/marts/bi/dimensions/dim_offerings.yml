models:
  - name: dim_offerings
    description: >
      One row per offering that Zaui or an import has named, and one per organization for "none", so that
      every fact finds its row.
    config: {meta: {primary_key: [offering_key]}}
    data_tests:
      - one_row_per:
          name: dim_offerings_has_one_row_per_key
          arguments: {key: [offering_key]}
    columns:
      - name: offering_key
        data_type: string
        description: "The organization's ID and the offering's, joined by a bar."
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: offering_id, data_type: string, description: Zaui's ID of the offering. Null for none.}
      - name: is_resolved
        data_type: boolean
        description: False for an ID that Zaui has sent no record of.
      - {name: offering_name, data_type: string, description: "Name of the offering, or a stand-in."}
      - {name: offering_type, data_type: string, description: "Kind of offering, as in the prefix of its ID."}
      - {name: sellable_family, data_type: string, description: Zaui's broader family for the offering.}
      - {name: activity_subtype, data_type: string, description: "Kind of activity, for activities."}
      - {name: status, data_type: string, description: Status in Zaui's own words.}
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
      - {name: bookable_from, data_type: date, description: First day that it can be booked.}
      - {name: bookable_to, data_type: date, description: Last day that it can be booked.}
      - {name: created_at, data_type: timestamptz, description: When the offering was created in Zaui.}
      - {name: modified_at, data_type: timestamptz, description: When Zaui last changed it.}
