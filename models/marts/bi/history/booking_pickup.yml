models:
  - name: booking_pickup
    description: >
      What came onto the books or left them. One row per load, currency, travel date and day of pickup.
      Summed up to a day, it gives what was on the books at the end of that day. Lines with no travel date
      are left out.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: travel_date, data_type: date, description: Local day of travel.}
      - {name: pickup_date, data_type: date, description: Local day on which the change was made.}
      - name: is_estimated
        data_type: boolean
        description: >
          No nightly package covers that day. The change is dated by the line's creation or cancellation, and uses
          the line's later value.
      - {name: guest_count, data_type: bigint, description: "Guests gained, or lost if negative."}
      - name: net_sales_amount
        data_type: decimal(18, 4)
        description: "Sales before tax gained, or lost if negative."
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
