models:
  - name: segments
    description: >
      One row per flight of a booking.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: supplier_ref, data_type: string, description: "The supplier's order ID, offer ID or record locator."}
      - {name: segment_number, data_type: integer, description: "Its place in the journey, from 1."}
      - name: segment_status
        data_type: string
        description: "`confirmed`, `waitlisted`, `requested`, `cancelled`, `flown`, `no show` or `unknown`."
      - {name: supplier_status, data_type: string, description: "Its status, in the supplier's own codes."}
      - {name: carrier_code, data_type: string, description: The airline that sells it.}
      - {name: flight_number, data_type: string, description: "Its number, with no leading zeros."}
      - {name: operating_carrier_code, data_type: string, description: The airline that flies it.}
      - {name: origin_code, data_type: string, description: The airport of departure.}
      - {name: destination_code, data_type: string, description: The airport of arrival.}
      - {name: departure_date, data_type: date, description: The local day of departure.}
      - {name: departure_time, data_type: time, description: The local time of departure.}
      - {name: arrival_date, data_type: date, description: The local day of arrival.}
      - {name: arrival_time, data_type: time, description: The local time of arrival.}
      - {name: booking_class, data_type: string, description: The class that was booked.}
      - {name: updated_at, data_type: timestamptz, description: The time of the newest document that mentions it.}
      - {name: _run_id, data_type: integer, description: The import that last updated it.}
