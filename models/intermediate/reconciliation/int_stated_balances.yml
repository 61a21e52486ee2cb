models:
  - name: int_stated_balances
    description: >
      One row per balance that is stated for the end of a day. A statement also gives one for each month end within it.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: account_type, description: "`bank` or `gateway`."}
      - {name: account_name, description: The bank account or gateway.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: stated_by, description: "`statement`, `running balance` or `person`."}
      - {name: first_date, description: The first day of the lines that lead to it. Null if it came without them.}
      - {name: opening_amount, description: The balance before those lines.}
      - {name: stated_date, description: The day at whose end it was the balance.}
      - {name: stated_amount, description: The balance.}
      - {name: follows_another, description: It opens where another statement of the same day closes.}
      - {name: is_followed, description: Another statement of the same day opens where it closes.}
      - {name: place, description: Its place in the order of import.}
