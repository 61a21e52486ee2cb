models:
  - name: credit_exposure
    description: >
      One row per customer and currency that has a limit in force or a balance. It adds up to
      `receivables_ageing`, so bookings with no customer share a row.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: customer_key, data_type: string, description: "Key of `dim_customers`."}
      - {name: customer_id, data_type: string, description: The customer. Null for none.}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - name: credit_limit
        data_type: decimal(18, 4)
        description: "The limit in force on the organization's `as_of_date`. Null if there is none."
      - {name: booking_count, data_type: bigint, description: Bookings with a balance.}
      - name: balance_due_amount
        data_type: decimal(18, 4)
        description: "What those bookings owe, less what is owed to the customer."
      - {name: headroom_amount, data_type: "decimal(18, 4)", description: The limit less the balance.}
      - {name: is_over_limit, data_type: boolean, description: "There is a limit, and the balance is above it."}
      - {name: standing, data_type: string, description: "The customer's status in the `customer-status` import."}
