models:
  - name: receivables_ageing
    description: >
      Balances at the cursor, by days since travel or, with no travel date, since booking. One row per
      organization, currency and age. For a past month end, see `month_end_balances`.
    config:
      meta:
        power_bi:
          measures:
            - name: Receivables
              description: What is owed at the last load, less what customers are owed. No date filters it.
              dax: SUM(receivables_ageing[balance_due_amount])
              currency: currency_code
    columns:
      - name: organization_id
        data_type: string
        description: '{{ doc("organization_id") }}'
        config: {meta: {references: dim_organizations.organization_id}}
      - name: currency_code
        data_type: string
        description: '{{ doc("currency_code") }}'
        config: {meta: {power_bi: {currency: true}}}
      - {name: age_band, data_type: string, description: "How long overdue, numbered for sorting."}
      - {name: booking_count, data_type: bigint, description: Bookings with a balance.}
      - name: balance_due_amount
        data_type: decimal(18, 4)
        description: What is still to be paid. Negative when the customer is owed money.
