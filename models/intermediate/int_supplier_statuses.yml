models:
  - name: int_supplier_statuses
    description: One row per status in the travel documents that the `travel_statuses` seed gives a meaning.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: supplier_status, description: "One or more of the supplier's codes, with semicolons between."}
      - {name: is_booking_cancelled, description: True if a booking with this status is cancelled.}
      - {name: segment_status, description: "What it means for a flight, if the seed says."}
      - {name: ticket_status, description: "What it means for a ticket, if the seed says."}
