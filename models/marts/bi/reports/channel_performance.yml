models:
  - name: channel_performance
    description: >
      One row per channel, currency and month of booking. A booking counts whole under its lead line's
      channel.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: booked_month, data_type: date, description: First day of the month of booking.}
      - {name: channel_key, data_type: string, description: "Key of `dim_channels`."}
      - {name: channel_name, data_type: string, description: "Name of the channel, or a stand-in."}
      - {name: booking_count, data_type: bigint, description: "Bookings, cancelled ones included."}
      - {name: cancelled_booking_count, data_type: bigint, description: Those of the bookings that are cancelled.}
      - {name: guest_count, data_type: bigint, description: '{{ doc("guest_count") }}'}
      - {name: net_sales_amount, data_type: "decimal(18, 4)", description: '{{ doc("earned_subtotal") }}'}
      - name: sales_share
        data_type: decimal(18, 4)
        description: "The channel's share of that month's net sales in that currency, from 0 to 1."
