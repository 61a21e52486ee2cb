models:
  - name: trial_balance
    description: >
      One row per account, currency and month, from the account's first posting up to the last period.
      Closing amounts add up to zero in each month and currency. Income is not closed to equity at year end.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - {name: account_code, data_type: string, description: "Your code for the account or, if it has none, its role."}
      - {name: account_name, data_type: string, description: "Its name in the journal or, failing that, in the chart."}
      - {name: debit_amount, data_type: "decimal(18, 4)", description: The month's debits.}
      - {name: credit_amount, data_type: "decimal(18, 4)", description: The month's credits.}
      - name: closing_amount
        data_type: decimal(18, 4)
        description: The balance at the end of the month. Positive for a debit balance.
      - {name: account_class, data_type: string, description: '{{ doc("account_class") }}'}
