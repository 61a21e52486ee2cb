models:
  - name: month_end_balances
    description: >
      What was open at the end of each month. One row per month, booking, role and currency with a balance. Sum the
      receivables by `age_band` for that month's ageing. It reads the whole journal, so filter it by month.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - {name: booking_key, data_type: string, description: '{{ doc("booking_key") }}'}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking. Null for gift certificates.}
      - name: account_role
        data_type: string
        description: "`receivable`, `deferred_revenue`, `gift_liability`, `unallocated_sales` or `unexplained_balance`."
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - name: closing_amount
        data_type: decimal(18, 4)
        description: "The balance at the end of the month. Positive for a debit balance, so deferred revenue is negative."
      - name: home_closing_amount
        data_type: decimal(18, 4)
        description: The balance in the organization's own currency. Null while a line lacks its rate.
      - {name: travel_date, data_type: date, description: "The first day of travel, as the booking stood then."}
      - name: due_date
        data_type: date
        description: "For a receivable, the travel date or, if there is none, the day of booking."
      - {name: age_band, data_type: string, description: "For a receivable, how long overdue it was, numbered for sorting."}
