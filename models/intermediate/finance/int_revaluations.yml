models:
  - name: int_revaluations
    description: >
      One row per foreign balance, day and load that revalues it or reverses a revaluation.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: balance_key, description: "The booking or the account, and the currency."}
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: booking_id, description: Zaui's ID of the booking.}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: account_code, description: Your code for the account.}
      - {name: account_name, description: Its name in the `accounts` seed.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: home_currency_code, description: '{{ doc("home_currency_code") }}'}
      - {name: posting_date, description: The day on which it is in the books.}
      - {name: home_amount, description: What is added to its home amount.}
      - {name: missing_rate_date, description: "The day whose rate is missing or stale, if any."}
      - {name: _load_id, description: The load that posts the line.}
