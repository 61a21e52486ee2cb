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
    - &id001
      name: record_type
      description: What the row is.
    - &id002
      name: document_type
      description: A booking or offer is a complete snapshot. The other types update part of a booking.
    - &id003
      name: supplier_ref
      description: The supplier's order ID, offer ID or record locator.
    - &id004
      name: snapshot_at
      description: The time that the document describes. If empty, the time of the import.
    - &id005
      name: supplier_code
      description: The airline or system that holds the booking.
    - &id006
      name: record_locator
      description: The GDS's record locator, or the airline's if there is none.
    - &id007
      name: airline_locator
      description: The first airline's own locator.
    - &id008
      name: booking_reference
      description: Your own reference or ID for the booking.
    - &id009
      name: record_id
      description: The document's ID for the passenger or fare.
    - &id010
      name: is_removed
      description: True if a notice removes the record from the booking.
    - &id011
      name: supplier_status
      description: Its status, in the supplier's own codes.
    - &id012
      name: passenger_name
      description: The passenger, as SURNAME/GIVEN.
      config:
        tags:
        - personal
    - &id013
      name: passenger_type
      description: Such as `ADT`, `CHD` or `INF`.
    - &id014
      name: passenger_count
      description: How many passengers a fare is for.
    - &id015
      name: carrier_code
      description: The airline that sells the flight, or issued the ticket.
    - &id016
      name: flight_number
      description: Its number, with no leading zeros.
    - &id017
      name: operating_carrier_code
      description: The airline that flies it.
    - &id018
      name: origin_code
      description: The airport of departure.
    - &id019
      name: destination_code
      description: The airport of arrival.
    - &id020
      name: departure_date
      description: The local day of departure.
    - &id021
      name: departure_time
      description: The local time of departure.
    - &id022
      name: arrival_date
      description: The local day of arrival.
    - &id023
      name: arrival_time
      description: The local time of arrival.
    - &id024
      name: booking_class
      description: The class that was booked.
    - &id025
      name: ticket_number
      description: 'The ticket or EMD: 13 digits, with no check digit.'
    - &id026
      name: primary_ticket_number
      description: For a conjunction ticket, the one that carries the price.
    - &id027
      name: issue_date
      description: The ticket's day of issue.
    - &id028
      name: fare_basis
      description: The fare's basis codes.
    - &id029
      name: currency_code
      description: The currency of payment.
    - &id030
      name: base_amount
      description: The fare before taxes, for all the row's passengers.
    - &id031
      name: tax_amount
      description: Taxes and charges, for all the row's passengers.
    - &id032
      name: total_amount
      description: The total price, for all the row's passengers.
    - &id033
      name: expires_at
      description: When an offer lapses.
    - name: _run_id
      description: The import that brought the row. See `ops.import_runs`.
    - name: _row
      description: The row's place in its file.
    - name: _line
      description: The line of the file on which it starts.
    - name: _is_accepted
      description: False if the row is quarantined.
    - name: _cells
      description: The row as it was sent, before any value was normalized.
models:
- name: input_travel_documents
  description: 'An airline''s or GDS''s booking, priced offer, ticket or notice: one row for the document itself, and one
    for each passenger, flight, ticket and fare. One row per accepted row of each committed run, except reversed runs.'
  config:
    schema: inputs
    alias: travel_documents
  columns:
  - name: organization_id
    description: The organization that it was imported for.
  - *id001
  - *id002
  - *id003
  - *id004
  - *id005
  - *id006
  - *id007
  - *id008
  - *id009
  - *id010
  - *id011
  - *id012
  - *id013
  - *id014
  - *id015
  - *id016
  - *id017
  - *id018
  - *id019
  - *id020
  - *id021
  - *id022
  - *id023
  - *id024
  - *id025
  - *id026
  - *id027
  - *id028
  - *id029
  - *id030
  - *id031
  - *id032
  - *id033
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
