models:
  - name: int_booking_entries
    description: >
      All the entries of each version of a booking, including the release of its revenue on travel. One row per
      pair of debit and credit.
    columns:
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: _load_id, description: '{{ doc("mart_load_id") }}'}
      - {name: entry_type, description: '{{ doc("entry_type") }}'}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "The method, tax name, offering or reseller that it is for, if any."}
      - {name: contra_role, description: The role of the account on the other side.}
      - {name: channel_id, description: The channel that made the sale.}
      - {name: transaction_id, description: "Zaui's ID of the transaction, for payments and commission."}
      - {name: natural_date, description: The day of travel or of the transaction.}
      - {name: own_currency_code, description: "Its currency, where that may not be the booking's."}
      - {name: amount, description: "Debited to the account, and credited to the contra account."}
      - {name: foreign_currency_code, description: The other currency of a converted payment.}
      - {name: foreign_amount, description: "The payment in that currency, positive for money in."}
