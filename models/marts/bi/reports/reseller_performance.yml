models:
  - name: reseller_performance
    description: >
      One row per reseller, currency and month of booking. A booking's sales go to its first reseller, and
      commission to the reseller on each transaction.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: booked_month, data_type: date, description: First day of the month of booking.}
      - {name: reseller_key, data_type: string, description: "The reseller, as a key of `dim_agents`."}
      - name: reseller_label
        data_type: string
        description: "A name for the reseller. Zaui exports none, so it is made from the ID."
      - {name: booking_count, data_type: bigint, description: "Bookings, cancelled ones included."}
      - {name: cancelled_booking_count, data_type: bigint, description: Those of the bookings that are cancelled.}
      - {name: guest_count, data_type: bigint, description: '{{ doc("guest_count") }}'}
      - {name: net_sales_amount, data_type: "decimal(18, 4)", description: '{{ doc("earned_subtotal") }}'}
      - name: commission_amount
        data_type: decimal(38, 12)
        description: "Rate amounts on completed transactions, net of refunds."
