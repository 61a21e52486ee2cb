models:
  - name: int_revalued_movements
    description: >
      One row per foreign balance that is revalued, month and load that moved it, and lot of gift certificates.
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
      - {name: month_end, description: The last day of the month.}
      - {name: lot_date, description: "For gift certificates, the day whose rate they took."}
      - {name: lot_type, description: "For gift certificates, the type of their entries, such as a sale or a payment."}
      - {name: amount, description: Debit less credit.}
      - {name: home_amount, description: The home amount of the lines that have one.}
      - {name: is_unconverted, description: A line lacks its home amount.}
      - {name: missing_rate_date, description: "The day whose rate is missing or stale, if any."}
      - {name: _load_id, description: The load that posts the line.}
