models:
  - name: int_books
    description: >
      One row per organization, with what shapes its whole journal.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: home_currency_code, description: '{{ doc("home_currency_code") }}'}
      - {name: cutover_date, description: The day of the opening balances in force. Null if there are none.}
      - {name: opening_load_id, description: The load that imported them.}
      - {name: last_reopening_id, description: The `close_id` of the last reopening.}
