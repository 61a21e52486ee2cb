models:
  - name: int_match_legs
    description: >
      One row per pair of debit and credit that a match posts, and span of loads in which the books should hold it.
    columns:
      - name: item_key
        description: The key of the line or record. It starts with the organization and says what the item is.
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: entry_type, description: '{{ doc("entry_type") }}'}
      - {name: item_date, description: The local date of the item.}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "The bank account, gateway, method, airline or supplier."}
      - {name: contra_role, description: The role of the account on the other side.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: "Debited to the account, and credited to the contra account."}
      - {name: from_load, description: The first load at which the row is valid.}
      - {name: to_load, description: "The load that ended it, or 2147483647 if it is still valid."}
      - {name: rate_date, description: The day whose rate the account takes.}
      - {name: foreign_currency_code, description: The other currency of a converted payment.}
      - {name: foreign_amount, description: The amount in that currency.}
