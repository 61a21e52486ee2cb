models:
  - name: reconciliation_statements
    description: >
      One row per bank account or gateway, currency and month, from its first line or balance to the last month that
      has ended. `stated_amount` is `start_amount`, plus the three `to_date` amounts, plus `difference_amount`.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: account_type, data_type: string, description: "`bank` or `gateway`."}
      - {name: account_name, data_type: string, description: The bank account or gateway.}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - {name: opening_amount, data_type: "decimal(18, 4)", description: The balance before the month.}
      - {name: in_amount, data_type: "decimal(18, 4)", description: Money in.}
      - {name: out_amount, data_type: "decimal(18, 4)", description: Money out.}
      - {name: closing_amount, data_type: "decimal(18, 4)", description: The balance after it.}
      - name: is_anchored
        data_type: boolean
        description: The balance before the first line is known. Otherwise the balances start from zero.
      - {name: matched_amount, data_type: "decimal(18, 4)", description: The net of the lines that are matched.}
      - name: posted_amount
        data_type: decimal(18, 4)
        description: "The net of charges, interest, fees, disputes and payouts, which need no match."
      - name: ignored_amount
        data_type: decimal(18, 4)
        description: The net of the lines that a decision or a bank rule books elsewhere, or that the opening balances include.
      - {name: open_amount, data_type: "decimal(18, 4)", description: What is not explained. Money in is positive.}
      - {name: open_count, data_type: bigint, description: Lines that are not explained.}
      - {name: stated_date, data_type: date, description: The day of the last balance stated in the month.}
      - {name: stated_amount, data_type: "decimal(18, 4)", description: That balance.}
      - name: difference_amount
        data_type: decimal(18, 4)
        description: The stated balance less ours on that day, which no line explains. A statement may be missing.
      - name: is_reconciled
        data_type: boolean
        description: A stated balance agrees with the lines, none up to its day is open, and none in the month follows it.
      - {name: problem, data_type: string, description: Why it is not reconciled.}
      - {name: stated_by, data_type: string, description: "`statement`, `running balance` or `person`."}
      - {name: start_source, data_type: string, description: "`opening balances`, `stated balance` or `none`."}
      - name: start_amount
        data_type: decimal(18, 4)
        description: The balance at the cutover or, with no cutover yet, before the first line.
      - name: posted_to_date_amount
        data_type: decimal(18, 4)
        description: The lines that post, from the start to the stated day, or to the month's end if there is none.
      - {name: elsewhere_to_date_amount, data_type: "decimal(18, 4)", description: Those that are booked elsewhere.}
      - {name: open_to_date_amount, data_type: "decimal(18, 4)", description: Those that are open.}
      - {name: open_to_date_count, data_type: bigint, description: "How many are open, with those in suspense."}
      - name: overdue_count
        data_type: bigint
        description: Payments and payouts that were due in this account by that day, and have not arrived.
