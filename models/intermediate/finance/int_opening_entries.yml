models:
  - name: int_opening_entries
    description: >
      One row per account, currency and load, which takes out what the opening balances already include.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: voucher_id, description: The journal's own voucher.}
      - {name: posting_date, description: The day on which it is in the books.}
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: account_code, description: Your code for the account.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Debit less credit.}
      - {name: home_currency_code, description: '{{ doc("home_currency_code") }}'}
      - {name: home_amount, description: Debit less credit in the home currency.}
      - {name: _load_id, description: The load that posts the line.}
