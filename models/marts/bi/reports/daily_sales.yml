models:
  - name: daily_sales
    description: >
      Sales by day of booking, from the bookings' headers as they now stand. One row per organization,
      currency and day.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: booked_date, data_type: date, description: Local day on which the booking was made.}
      - {name: booking_count, data_type: bigint, description: "Bookings, cancelled ones included."}
      - {name: cancelled_booking_count, data_type: bigint, description: Those of the bookings that are cancelled.}
      - {name: guest_count, data_type: bigint, description: '{{ doc("guest_count") }}'}
      - {name: net_sales_amount, data_type: "decimal(18, 4)", description: '{{ doc("earned_subtotal") }}'}
      - name: kept_on_cancelled_amount
        data_type: decimal(18, 4)
        description: "The part of net sales that is on cancelled bookings, such as fees."
      - {name: tax_amount, data_type: "decimal(18, 4)", description: Tax.}
      - {name: total_amount, data_type: "decimal(18, 4)", description: Value with tax.}
      - name: average_booking_amount
        data_type: decimal(18, 4)
        description: "Net sales per booking, leaving out cancelled ones."
