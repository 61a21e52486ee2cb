models:
  - name: pnrs
    description: >
      One row per booking or order that an airline or GDS holds, according to its latest documents.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: supplier_ref, data_type: string, description: "The supplier's order ID, offer ID or record locator."}
      - {name: supplier_code, data_type: string, description: The airline or system that holds the booking.}
      - {name: record_locator, data_type: string, description: "The GDS's record locator, or the airline's if there is none."}
      - {name: airline_locator, data_type: string, description: The first airline's own locator.}
      - {name: booking_id, data_type: string, description: "Zaui's ID of the booking, if a reference leads to one."}
      - {name: is_cancelled, data_type: boolean, description: The supplier says that it is cancelled.}
      - {name: supplier_status, data_type: string, description: "Its status, in the supplier's own codes."}
      - name: passenger_name
        data_type: string
        description: "Its passengers, with semicolons between."
        config: {tags: [personal]}
      - {name: passenger_count, data_type: integer, description: "Its passengers, infants included."}
      - {name: segment_count, data_type: integer, description: "Its flights, cancelled ones included."}
      - {name: ticket_count, data_type: integer, description: "Its tickets, including conjunction tickets."}
      - {name: departure_date, data_type: date, description: The local day of its first flight.}
      - {name: currency_code, data_type: string, description: The currency of payment.}
      - name: total_amount
        data_type: "decimal(18, 4)"
        description: "Its total as stated, or else the sum of its fares if they are in one currency."
      - name: snapshot_at
        data_type: timestamptz
        description: The minute of its newest complete snapshot. Null if only partial documents have come.
      - {name: updated_at, data_type: timestamptz, description: The time of the newest document that mentions it.}
      - {name: _run_id, data_type: integer, description: The import that last updated it.}
