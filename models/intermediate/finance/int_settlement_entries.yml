models:
  - name: int_settlement_entries
    description: >
      What settles each version of a booking. One row per payment, commission, discount that is taken back,
      and difference from the header's balance.
    columns:
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: _load_id, description: '{{ doc("mart_load_id") }}'}
      - {name: entry_type, description: '{{ doc("entry_type") }}'}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "The method, tax name, offering or reseller that it is for, if any."}
      - {name: contra_role, description: The role of the account on the other side.}
      - {name: transaction_id, description: "Zaui's ID of the transaction, for payments and commission."}
      - {name: occurred_at, description: When a payment was made.}
      - {name: occurred_date, description: Local day of the transaction.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: "Debited to the account, and credited to the contra account."}
      - {name: foreign_currency_code, description: The other currency of a converted payment.}
      - {name: foreign_amount, description: "The payment in that currency, positive for money in."}
