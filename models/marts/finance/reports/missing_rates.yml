models:
  - name: missing_rates
    description: >
      The rates that the journal lacks. One row per currency, day whose rate is missing or stale, and posting
      day that needs it. A row stops the close and the export of its posting day.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: home_currency_code, data_type: string, description: '{{ doc("home_currency_code") }}'}
      - {name: rate_date, data_type: date, description: The day that has no usable rate.}
      - {name: posting_date, data_type: date, description: "The day that needs it or, if that is frozen, the first open day."}
      - {name: restated_date, data_type: date, description: "The day that needs it, if that is frozen."}
