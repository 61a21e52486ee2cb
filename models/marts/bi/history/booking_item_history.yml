models:
  - name: booking_item_history
    description: >
      One row per sold line or option in each version of a booking. Join `booking_key` and `_load_id` to
      `booking_history`'s `booking_key` and `_version_load_id`.
    config: {meta: {primary_key: [item_key, _load_id]}}
    columns:
      - name: item_key
        data_type: string
        description: "The booking's key, the line's ID (or its offering, for a legacy line), and its count among rows of that ID."
      - {name: booking_key, data_type: string, description: '{{ doc("booking_key") }}'}
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - name: line_item_id
        data_type: string
        description: "Zaui's ID of the line. Null on legacy lines, and it can repeat."
      - {name: offering_id, data_type: string, description: "What was sold, as `type:id`."}
      - name: parent_offering_id
        data_type: string
        description: "The offering of an option's parent line, or else its own."
      - {name: channel_id, data_type: string, description: The channel that made the sale.}
      - {name: created_date, data_type: date, description: "Local day on which the line was created, or else booked."}
      - {name: travel_date, data_type: date, description: Local day of travel.}
      - name: cancelled_date
        data_type: date
        description: "Local day on which the line, or else its booking, was cancelled."
      - name: is_cancelled
        data_type: boolean
        description: '{{ doc("is_line_cancelled") }}'
      - {name: is_option, data_type: boolean, description: It belongs to a parent line.}
      - {name: gross_guest_count, data_type: bigint, description: Guests before cancellation.}
      - {name: guest_count, data_type: bigint, description: '{{ doc("guest_count") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - name: gross_sales_amount
        data_type: decimal(18, 4)
        description: "Value of sold lines before tax, cancelled ones included."
      - {name: net_sales_amount, data_type: "decimal(18, 4)", description: '{{ doc("net_sales_amount") }}'}
      - {name: _load_id, data_type: integer, description: The load that brought this version of the booking.}
