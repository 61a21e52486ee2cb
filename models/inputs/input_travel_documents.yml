# Generated from loader/landing/catalog/travel-documents.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_travel_documents
    description: 'An airline''s or GDS''s booking, priced offer, ticket or notice: one row for the document itself, and one
      for each passenger, flight, ticket and fare.'
    columns:
    - {name: record_type, description: What the row is.}
    - {name: document_type, description: A booking or offer is a complete snapshot. The other types update part of a booking.}
    - {name: supplier_ref, description: 'The supplier''s order ID, offer ID or record locator.'}
    - {name: snapshot_at, description: 'The time that the document describes. If empty, the time of the import.'}
    - {name: supplier_code, description: The airline or system that holds the booking.}
    - {name: record_locator, description: 'The GDS''s record locator, or the airline''s if there is none.'}
    - {name: airline_locator, description: The first airline's own locator.}
    - {name: booking_reference, description: Your own reference or ID for the booking.}
    - {name: record_id, description: The document's ID for the passenger or fare.}
    - {name: is_removed, description: True if a notice removes the record from the booking.}
    - {name: supplier_status, description: 'Its status, in the supplier''s own codes.'}
    - name: passenger_name
      description: The passenger, as SURNAME/GIVEN.
      config:
        tags: [personal]
    - {name: passenger_type, description: 'Such as `ADT`, `CHD` or `INF`.'}
    - {name: passenger_count, description: How many passengers a fare is for.}
    - {name: carrier_code, description: 'The airline that sells the flight, or issued the ticket.'}
    - {name: flight_number, description: 'Its number, with no leading zeros.'}
    - {name: operating_carrier_code, description: The airline that flies it.}
    - {name: origin_code, description: The airport of departure.}
    - {name: destination_code, description: The airport of arrival.}
    - {name: departure_date, description: The local day of departure.}
    - {name: departure_time, description: The local time of departure.}
    - {name: arrival_date, description: The local day of arrival.}
    - {name: arrival_time, description: The local time of arrival.}
    - {name: booking_class, description: The class that was booked.}
    - {name: ticket_number, description: 'The ticket or EMD: 13 digits, with no check digit.'}
    - {name: primary_ticket_number, description: 'For a conjunction ticket, the one that carries the price.'}
    - {name: issue_date, description: The ticket's day of issue.}
    - {name: fare_basis, description: The fare's basis codes.}
    - {name: currency_code, description: The currency of payment.}
    - {name: base_amount, description: 'The fare before taxes, for all the row''s passengers.'}
    - {name: tax_amount, description: 'Taxes and charges, for all the row''s passengers.'}
    - {name: total_amount, description: 'The total price, for all the row''s passengers.'}
    - {name: expires_at, description: When an offer lapses.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_travel_documents
  description: 'An airline''s or GDS''s booking, priced offer, ticket or notice: one row for the document itself, and one
    for each passenger, flight, ticket and fare. One row per accepted row of each committed run, except reversed runs.'
  config: {schema: inputs, alias: travel_documents}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: record_type, data_type: string, description: What the row is.}
  - {name: document_type, data_type: string, description: A booking or offer is a complete snapshot. The other types update
      part of a booking.}
  - {name: supplier_ref, data_type: string, description: 'The supplier''s order ID, offer ID or record locator.'}
  - {name: snapshot_at, data_type: timestamptz, description: 'The time that the document describes. If empty, the time of
      the import.'}
  - {name: supplier_code, data_type: string, description: The airline or system that holds the booking.}
  - {name: record_locator, data_type: string, description: 'The GDS''s record locator, or the airline''s if there is none.'}
  - {name: airline_locator, data_type: string, description: The first airline's own locator.}
  - {name: booking_reference, data_type: string, description: Your own reference or ID for the booking.}
  - {name: record_id, data_type: string, description: The document's ID for the passenger or fare.}
  - {name: is_removed, data_type: boolean, description: True if a notice removes the record from the booking.}
  - {name: supplier_status, data_type: string, description: 'Its status, in the supplier''s own codes.'}
  - name: passenger_name
    data_type: string
    description: The passenger, as SURNAME/GIVEN.
    config:
      tags: [personal]
  - {name: passenger_type, data_type: string, description: 'Such as `ADT`, `CHD` or `INF`.'}
  - {name: passenger_count, data_type: integer, description: How many passengers a fare is for.}
  - {name: carrier_code, data_type: string, description: 'The airline that sells the flight, or issued the ticket.'}
  - {name: flight_number, data_type: string, description: 'Its number, with no leading zeros.'}
  - {name: operating_carrier_code, data_type: string, description: The airline that flies it.}
  - {name: origin_code, data_type: string, description: The airport of departure.}
  - {name: destination_code, data_type: string, description: The airport of arrival.}
  - {name: departure_date, data_type: date, description: The local day of departure.}
  - {name: departure_time, data_type: time, description: The local time of departure.}
  - {name: arrival_date, data_type: date, description: The local day of arrival.}
  - {name: arrival_time, data_type: time, description: The local time of arrival.}
  - {name: booking_class, data_type: string, description: The class that was booked.}
  - {name: ticket_number, data_type: string, description: 'The ticket or EMD: 13 digits, with no check digit.'}
  - {name: primary_ticket_number, data_type: string, description: 'For a conjunction ticket, the one that carries the price.'}
  - {name: issue_date, data_type: date, description: The ticket's day of issue.}
  - {name: fare_basis, data_type: string, description: The fare's basis codes.}
  - {name: currency_code, data_type: string, description: The currency of payment.}
  - {name: base_amount, data_type: 'decimal(18, 4)', description: 'The fare before taxes, for all the row''s passengers.'}
  - {name: tax_amount, data_type: 'decimal(18, 4)', description: 'Taxes and charges, for all the row''s passengers.'}
  - {name: total_amount, data_type: 'decimal(18, 4)', description: 'The total price, for all the row''s passengers.'}
  - {name: expires_at, data_type: timestamptz, description: When an offer lapses.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
