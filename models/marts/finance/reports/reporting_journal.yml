models:
  - name: reporting_journal
    description: >
      The journal in the reporting currency, at the rate of the day of posting. One row per organization,
      day, role and account.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: posting_date, data_type: date, description: The day on which it is in the books.}
      - {name: account_role, data_type: string, description: '{{ doc("account_role") }}'}
      - {name: account_code, data_type: string, description: Your code for the account.}
      - {name: account_name, data_type: string, description: Its name in the `accounts` seed.}
      - {name: reporting_currency_code, data_type: string, description: The currency that is reported in.}
      - {name: debit_amount, data_type: "decimal(18, 4)", description: "Debit, never negative."}
      - {name: credit_amount, data_type: "decimal(18, 4)", description: "Credit, never negative."}
      - {name: is_converted, data_type: boolean, description: "If false, the amounts are null: see `rate_exceptions`."}
