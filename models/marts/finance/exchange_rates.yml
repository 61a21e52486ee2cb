models:
  - name: exchange_rates
    description: >
      The rate in force. One row per organization, currency that it uses or has a rate for, and day from its
      first booking or posting to its last loaded or posted day.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: date_day, data_type: date, description: The day.}
      - {name: reporting_currency_code, data_type: string, description: The currency that is reported in.}
      - name: rate
        data_type: "decimal(38, 18)"
        description: What one unit is worth in it. Null if missing or stale.
      - {name: rate_date, data_type: date, description: "The date of the rate or, for a cross, of its older leg."}
      - {name: through_currency_code, data_type: string, description: The currency that a cross goes through.}
      - name: status
        data_type: string
        description: "`identity`, `direct`, `inverse`, `cross`, `stale` or `missing`."
