models:
  - name: int_home_rates
    description: >
      One row per organization, currency and day that has a usable rate to the home currency.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: date_day, description: The day.}
      - {name: rate, description: What one unit is worth in the home currency.}
