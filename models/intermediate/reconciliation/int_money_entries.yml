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
      - {name: run_id, description: "Null, since an entry can follow from several runs."}
      - {name: journal_id, description: The item's key.}
      - {name: description, description: "Null, since a line's text is personal."}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "The bank account, gateway, method, airline or supplier."}
      - {name: account_code, description: Your code for the account.}
      - {name: account_name, description: Your name for the account.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Debit less credit.}
      - {name: _load_id, description: '{{ doc("mart_load_id") }}'}
