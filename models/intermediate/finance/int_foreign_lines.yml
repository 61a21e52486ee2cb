models:
  - name: int_foreign_lines
    description: >
      One row per journal line in another currency than the home currency, with its home amount.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: voucher_id, description: The journal's own voucher.}
      - {name: posting_date, description: The day on which it is in the books.}
      - {name: original_date, description: The day on which it happened.}
      - {name: entry_type, description: '{{ doc("entry_type") }}'}
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: booking_id, description: Zaui's ID of the booking.}
      - {name: transaction_id, description: "Zaui's ID of the transaction, for payments and commission."}
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: journal_id, description: '{{ doc("journal_id") }}'}
      - {name: description, description: '{{ doc("line_description") }}'}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "What narrows the role or, where the line names its account, that code."}
      - {name: account_code, description: "The account, if the line names its own."}
      - {name: channel_id, description: "For revenue, the channel of the sale."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Debit less credit.}
      - {name: foreign_currency_code, description: The other currency of a converted payment.}
      - {name: foreign_amount, description: The amount in that currency.}
      - {name: home_currency_code, description: '{{ doc("home_currency_code") }}'}
      - {name: _load_id, description: The load that posts the line.}
      - {name: rate_date, description: The day whose rate it takes.}
      - {name: exchange_rate, description: '{{ doc("exchange_rate") }}'}
      - {name: home_amount, description: Debit less credit in the home currency. Null if the voucher lacks a rate.}
      - {name: missing_rate_date, description: "The day whose rate is missing or stale, if any."}
