models:
  - name: int_money_legs
    description: >
      One row per pair of debit and credit, and span of loads in which the books should hold it.
    columns:
      - {name: item_key, description: '{{ doc("reconciled_item_key") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: entry_type, description: '{{ doc("entry_type") }}'}
      - {name: item_date, description: The local date of the item.}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "The bank account, gateway or payment method."}
      - {name: contra_role, description: The role of the account on the other side.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: "Debited to the account, and credited to the contra account."}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
      - {name: rate_date, description: The day whose rate the account takes.}
      - {name: foreign_currency_code, description: The other currency of a converted payment.}
      - {name: foreign_amount, description: The amount in that currency.}
