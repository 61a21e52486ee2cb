models:
  - name: int_travel_records
    description: >
      One row per booking, offer, passenger, flight, ticket and fare, with its current values.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: supplier_ref, description: "The supplier's order ID, offer ID or record locator."}
      - {name: record_type, description: What the row is.}
      - {name: record_name, description: Its key among the booking's records of the same type.}
      - {name: supplier_code, description: The airline or system that holds the booking.}
      - {name: record_locator, description: "The GDS's record locator, or the airline's if there is none."}
      - {name: airline_locator, description: The first airline's own locator.}
      - {name: booking_reference, description: Your own reference or ID for the booking.}
      - {name: supplier_status, description: "Its status, in the supplier's own codes."}
      - name: passenger_name
        description: "The passenger, as SURNAME/GIVEN."
        config: {tags: [personal]}
      - {name: passenger_type, description: "Such as `ADT`, `CHD` or `INF`."}
      - {name: passenger_count, description: How many passengers a fare is for.}
      - {name: carrier_code, description: "The airline that sells the flight, or issued the ticket."}
      - {name: flight_number, description: "Its number, with no leading zeros."}
      - {name: operating_carrier_code, description: The airline that flies it.}
      - {name: origin_code, description: The airport of departure.}
      - {name: destination_code, description: The airport of arrival.}
      - {name: departure_date, description: The local day of departure.}
      - {name: departure_time, description: The local time of departure.}
      - {name: arrival_date, description: The local day of arrival.}
      - {name: arrival_time, description: The local time of arrival.}
      - {name: booking_class, description: The class that was booked.}
      - {name: ticket_number, description: "The ticket or EMD: 13 digits, with no check digit."}
      - {name: primary_ticket_number, description: "For a conjunction ticket, the one that carries the price."}
      - {name: issue_date, description: The ticket's day of issue.}
      - {name: fare_basis, description: The fare's basis codes.}
      - {name: expires_at, description: When an offer lapses.}
      - {name: currency_code, description: The currency of payment.}
      - {name: base_amount, description: Its price before taxes.}
      - {name: tax_amount, description: Its taxes and charges.}
      - {name: total_amount, description: Its price.}
      - {name: snapshot_at, description: "The time of the complete snapshot that has it, if one does."}
      - {name: updated_at, description: The time of the newest document that mentions it.}
      - {name: _run_id, description: The import that last updated it.}
      - {name: _row, description: Its place in the first document that has it.}
