models:
  - name: home_trial_balance
    description: >
      The trial balance in the organization's own currency. One row per account and month. An account's amounts
      are null while one of its lines lacks a rate.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: The organization's own currency.}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - {name: account_code, data_type: string, description: "Your code for the account or, if it has none, its role."}
      - {name: account_name, data_type: string, description: "Its name in the journal or, failing that, in the chart."}
      - {name: account_class, data_type: string, description: '{{ doc("account_class") }}'}
      - name: is_profit_and_loss
        data_type: boolean
        description: It starts from nothing each fiscal year. Null if neither the chart nor a role says.
      - name: opening_amount
        data_type: decimal(18, 4)
        description: "The balance at the start of the month, after any year end. Positive for a debit balance."
      - {name: debit_amount, data_type: "decimal(18, 4)", description: The month's debits.}
      - {name: credit_amount, data_type: "decimal(18, 4)", description: The month's credits.}
      - {name: closing_amount, data_type: "decimal(18, 4)", description: The balance at the end of the month.}
