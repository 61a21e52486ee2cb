models:
  - name: reporting_sales
    description: >
      `daily_sales` in the reporting currency, at the rate of the day of booking. One row per organization
      and day.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: booked_date, data_type: date, description: Local day on which the booking was made.}
      - {name: reporting_currency_code, data_type: string, description: The currency that is reported in.}
      - {name: booking_count, data_type: bigint, description: "Bookings, cancelled ones included."}
      - {name: net_sales_amount, data_type: "decimal(18, 4)", description: '{{ doc("earned_subtotal") }}'}
      - {name: tax_amount, data_type: "decimal(18, 4)", description: Tax.}
      - {name: total_amount, data_type: "decimal(18, 4)", description: Value with tax.}
      - {name: is_converted, data_type: boolean, description: "If false, the amounts are null: see `rate_exceptions`."}
