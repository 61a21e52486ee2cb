models:
  - name: receivables_ageing
    description: >
      Balances at the cursor, by days since travel or, with no travel date, since booking. One row per
      organization, currency and age. For a past month end, see `month_end_balances`.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: age_band, data_type: string, description: "How long overdue, numbered for sorting."}
      - {name: booking_count, data_type: bigint, description: Bookings with a balance.}
      - name: balance_due_amount
        data_type: decimal(18, 4)
        description: What is still to be paid. Negative when the customer is owed money.
