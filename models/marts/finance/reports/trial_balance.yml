models:
  - name: trial_balance
    description: >
      One row per account, currency and month, from the account's first posting up to the last period.
      Closing amounts add up to zero in each month and currency. Profit and loss starts from nothing each fiscal
      year, and earlier years are in retained earnings. The rows of a closed month never change.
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
      - {name: home_currency_code, data_type: string, description: The organization's own currency.}
      - {name: home_debit_amount, data_type: "decimal(18, 4)", description: The month's debits in that currency.}
      - {name: home_credit_amount, data_type: "decimal(18, 4)", description: The month's credits in that currency.}
      - name: home_closing_amount
        data_type: decimal(18, 4)
        description: The balance in that currency. All three home amounts are null while a line lacks its rate.
      - name: is_profit_and_loss
        data_type: boolean
        description: It starts from nothing each fiscal year. Null if neither the chart nor a role says.
      - {name: is_retained_earnings, data_type: boolean, description: It holds the profit and loss of earlier years.}
      - name: year_start_date
        data_type: date
        description: >
          Profit and loss from before this day is in retained earnings. Null if none is moved there, as in the
          year of the opening balances.
