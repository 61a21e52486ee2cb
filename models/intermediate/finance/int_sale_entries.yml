models:
  - name: int_sale_entries
    description: >
      What the sale in each version of a booking credits. One row per line, tax name and remainder.
    columns:
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: _load_id, description: '{{ doc("mart_load_id") }}'}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "The method, tax name, offering or reseller that it is for, if any."}
      - {name: channel_id, description: The channel that made the sale.}
      - {name: travel_date, description: When a deferred line is earned.}
      - {name: amount, description: The credit. Receivables are debited with the same.}
