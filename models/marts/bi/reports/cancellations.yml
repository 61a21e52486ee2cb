models:
  - name: cancellations
    description: >
      What was later cancelled or removed. One row per organization, currency and month of booking.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: booked_month, data_type: date, description: First day of the month of booking.}
      - {name: booking_count, data_type: bigint, description: "Bookings, cancelled ones included."}
      - {name: cancelled_booking_count, data_type: bigint, description: Those of the bookings that are cancelled.}
      - name: cancellation_rate
        data_type: decimal(18, 4)
        description: "Cancelled bookings over all bookings, from 0 to 1."
      - {name: cancelled_line_count, data_type: bigint, description: Lines that are cancelled.}
      - name: gross_sales_amount
        data_type: decimal(18, 4)
        description: "Value of sold lines before tax, cancelled ones included."
      - {name: cancelled_sales_amount, data_type: "decimal(18, 4)", description: "Value of cancelled lines before tax, less what was kept."}
      - name: cancelled_sales_rate
        data_type: decimal(18, 4)
        description: "Cancelled over gross sales, from 0 to 1."
      - name: removed_line_count
        data_type: bigint
        description: Lines taken out of their bookings. They are not in gross sales.
      - {name: removed_sales_amount, data_type: "decimal(18, 4)", description: Their net value when they were removed.}
