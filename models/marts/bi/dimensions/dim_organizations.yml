models:
  - name: dim_organizations
    description: >
      One row per organization, with its cursor and the days that its data covers.
    config: {meta: {primary_key: [organization_id]}}
    data_tests:
      - one_row_per:
          name: dim_organizations_has_one_row_per_key
          arguments: {key: [organization_id]}
    columns:
      - {name: organization_id, data_type: string, description: "Zaui's ID of the organization, and this table's key."}
      - {name: organization_name, data_type: string, description: Trading name.}
      - {name: country_code, data_type: string, description: Country of the business.}
      - {name: time_zone, data_type: string, description: The organization's IANA time zone.}
      - {name: currency_code, data_type: string, description: Its home currency.}
      - {name: cursor_at, data_type: timestamptz, description: The instant up to which its data is complete.}
      - name: as_of_date
        data_type: date
        description: "The local day at that cursor. This is \"today\" in every mart."
      - name: last_loaded_date
        data_type: date
        description: "The last local day that a package covers. Yesterday, when the cursor is at midnight."
      - name: history_start_date
        data_type: date
        description: The last day of its first bootstrap. Changes before it can only be estimated.
      - {name: business_address, data_type: string, description: Street address of the business.}
      - {name: business_city, data_type: string, description: City of the business.}
      - {name: business_region, data_type: string, description: "Its province, state or region."}
      - {name: business_postal_code, data_type: string, description: Its postal code.}
