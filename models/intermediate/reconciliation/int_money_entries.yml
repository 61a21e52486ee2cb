models:
  - name: int_money_entries
    description: >
      One row per journal line that reconciliation posts or reverses.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: voucher_id, description: "The item, load, kind of entry, day and currency."}
      - {name: posting_date, description: "The item's date or, if that month is closed, the first open day."}
      - {name: original_date, description: The date of the item.}
      - {name: entry_type, description: '{{ doc("entry_type") }}'}
      - {name: journal_id, description: The item's key.}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "The bank account, gateway or payment method, or `realised` for an exchange difference."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Debit less credit.}
      - {name: _load_id, description: '{{ doc("mart_load_id") }}'}
      - {name: rate_date, description: The day whose rate the account takes.}
      - {name: foreign_currency_code, description: The other currency of a converted payment.}
      - {name: foreign_amount, description: The amount in that currency.}
