models:
  - name: int_bank_days
    description: >
      One row per account, day, download and span of loads.
    columns:
      - {name: day_key, description: "The account, currency and day."}
      - {name: _run_id, description: '{{ doc("run_id") }}'}
      - {name: account_id, description: "The bank account, in capitals and digits."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: entry_date, description: The day on which the bank booked it.}
      - {name: series, description: "The download's run, or 0 for statements that follow each other within the day."}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
