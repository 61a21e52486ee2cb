models:
  - name: dim_customers
    description: >
      One row per customer that Zaui or an import has named, and one per organization for "none", so that
      every fact finds its row. Personal columns are null in the published file by default.
    config: {meta: {primary_key: [customer_key]}}
    data_tests:
      - one_row_per:
          name: dim_customers_has_one_row_per_key
          arguments: {key: [customer_key]}
    columns:
      - name: customer_key
        data_type: string
        description: "The organization's ID and the customer's, joined by a bar."
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: customer_id, data_type: string, description: The customer's ID. Null for none.}
      - name: is_resolved
        data_type: boolean
        description: False for an ID of which neither Zaui nor an import has a record.
      - {name: status, data_type: string, description: Status in its record's own words.}
      - name: first_name
        data_type: string
        description: Given name.
        config: {tags: [personal]}
      - name: last_name
        data_type: string
        description: Family name.
        config: {tags: [personal]}
      - name: email
        data_type: string
        description: Email address.
        config: {tags: [personal]}
      - name: phone
        data_type: string
        description: Phone number.
        config: {tags: [personal]}
      - name: address_line1
        data_type: string
        description: First line of the street address.
        config: {tags: [personal]}
      - name: address_line2
        data_type: string
        description: Second line of the street address.
        config: {tags: [personal]}
      - name: city
        data_type: string
        description: City of residence.
        config: {tags: [personal]}
      - name: region
        data_type: string
        description: "Province, state or region of residence."
        config: {tags: [personal]}
      - name: postal_code
        data_type: string
        description: Postal code of residence.
        config: {tags: [personal]}
      - {name: country_code, data_type: string, description: Country of residence.}
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
      - name: customer_name
        data_type: string
        description: "An imported company's name, or a person's whole name."
        config: {tags: [personal]}
      - name: is_imported
        data_type: boolean
        description: "Its record is from the `customers` import, as Zaui has sent none."
      - {name: standing, data_type: string, description: "Its status in the `customer-status` import."}
      - name: _sent_load_id
        data_type: integer
        description: "The load of Zaui's record, which customer exports go by. Null if Zaui has sent none."
      - {name: created_at, data_type: timestamptz, description: When the profile was created in Zaui.}
