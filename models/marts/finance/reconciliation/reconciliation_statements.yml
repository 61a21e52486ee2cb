models:
  - name: reconciliation_statements
    description: >
      One row per bank account or gateway, currency and month in which it moved.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: account_type, data_type: string, description: "`bank` or `gateway`."}
      - {name: account_name, data_type: string, description: "The bank account, gateway, method, airline or supplier."}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - {name: opening_amount, data_type: "decimal(18, 4)", description: The balance before the month.}
      - {name: in_amount, data_type: "decimal(18, 4)", description: Money in.}
      - {name: out_amount, data_type: "decimal(18, 4)", description: Money out.}
      - {name: closing_amount, data_type: "decimal(18, 4)", description: The balance after it.}
      - name: is_anchored
        data_type: boolean
        description: A statement gave an opening balance. Otherwise the balances start from zero.
      - {name: matched_amount, data_type: "decimal(18, 4)", description: The net of the lines that are matched.}
      - name: posted_amount
        data_type: decimal(18, 4)
        description: "The net of charges, interest, fees, disputes and payouts, which need no match."
      - name: ignored_amount
        data_type: decimal(18, 4)
        description: The net of the lines that a person said are booked elsewhere.
      - {name: open_amount, data_type: "decimal(18, 4)", description: What is not explained. Money in is positive.}
      - {name: open_count, data_type: bigint, description: Lines that are not explained.}
      - {name: stated_date, data_type: date, description: The day of the bank's last closing balance in the month.}
      - {name: stated_amount, data_type: "decimal(18, 4)", description: That balance.}
      - name: difference_amount
        data_type: decimal(18, 4)
        description: The bank's balance less ours on that day. It is not zero when a statement is missing.
      - {name: is_reconciled, data_type: boolean, description: "No line is open, and no balance differs."}
