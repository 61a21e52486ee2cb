models:
  - name: removed_items
    description: >
      One row per line that a version of a booking had and the next did not, with its values as they last
      stood. A cancelled line stays in its booking, so it is not here. Removals before the first bootstrap
      are unknown.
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
      - {name: offering_key, data_type: string, description: "Key of `dim_offerings`."}
      - {name: package_id, data_type: string, description: The first package without the line.}
      - {name: booked_date, data_type: date, description: Local day on which the booking was made.}
      - {name: removed_date, data_type: date, description: The last local day of that package.}
      - name: is_estimated
        data_type: boolean
        description: "That package is a bootstrap, so the line was removed at some unknown earlier time."
      - {name: travel_date, data_type: date, description: Local day of travel.}
      - {name: was_cancelled, data_type: boolean, description: The line was cancelled before it was removed.}
      - {name: guest_count, data_type: bigint, description: '{{ doc("guest_count") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: net_sales_amount, data_type: "decimal(18, 4)", description: '{{ doc("net_sales_amount") }}'}
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
