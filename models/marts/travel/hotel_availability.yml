models:
  - name: hotel_availability
    description: >
      One row per room and rate, from the newest snapshot of each supplier, hotel and stay.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: supplier_code, data_type: string, description: The aggregator.}
      - {name: hotel_id, data_type: string, description: The aggregator's ID of the hotel.}
      - {name: hotel_name, data_type: string, description: Its name.}
      - {name: check_in_date, data_type: date, description: The day of arrival.}
      - {name: check_out_date, data_type: date, description: The day of departure.}
      - {name: room_type, data_type: string, description: The type of room. Empty if the hotel is sold out.}
      - {name: rate_plan, data_type: string, description: The rate's name or board.}
      - {name: room_count, data_type: integer, description: How many rooms are available.}
      - {name: currency_code, data_type: string, description: Three-letter currency.}
      - {name: total_amount, data_type: "decimal(18, 4)", description: One room's price for the whole stay.}
      - name: snapshot_at
        data_type: timestamptz
        description: "When the supplier made the offer, or else when it was imported."
      - {name: expires_at, data_type: timestamptz, description: When the offer expires.}
      - {name: is_expired, data_type: boolean, description: True if it expired by the organization's cursor.}
      - {name: _run_id, data_type: integer, description: The import that last updated it.}
