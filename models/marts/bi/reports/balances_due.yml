models:
  - name: balances_due
    description: >
      One row per booking with money still owed, by the customer or to them. Where Zaui sent no
      balance, it is the total less what is settled.
    config: {meta: {primary_key: [booking_key]}}
    columns:
      - {name: booking_key, data_type: string, description: '{{ doc("booking_key") }}'}
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: booking_reference, data_type: string, description: The reference that the customer sees.}
      - {name: customer_key, data_type: string, description: "Key of `dim_customers`."}
      - {name: booked_date, data_type: date, description: Local day on which the booking was made.}
      - {name: travel_date, data_type: date, description: First day of travel.}
      - name: days_to_travel
        data_type: integer
        description: "Days from the organization's `as_of_date` to travel. Negative once it is past."
      - name: balance_state
        data_type: string
        description: "`upcoming`, `travelled`, `undated`, `cancelled` or `refund owed`."
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: total_amount, data_type: "decimal(18, 4)", description: Value with tax.}
      - name: balance_due_amount
        data_type: decimal(18, 4)
        description: What is still to be paid. Negative when the customer is owed money.
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - name: days_overdue
        data_type: integer
        description: "Days since travel or, with no travel date, since booking. Negative before then."
      - {name: age_band, data_type: string, description: "How long overdue, numbered for sorting."}
