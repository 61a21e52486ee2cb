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
      - {name: series, description: "The download, or 0 for statements that follow each other within the day."}
      - {name: goes_by_wording, description: Only the text can tell whether two downloads have the same line.}
      - {name: from_load, description: The first load at which the row holds.}
      - {name: to_load, description: "The first load at which it no longer does, or 2147483647."}
