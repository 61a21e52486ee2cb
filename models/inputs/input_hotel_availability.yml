# Generated from loader/landing/catalog/hotel-availability.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_hotel_availability
    description: The rooms and rates that a hotel aggregator offered for a stay, and when the offer expires.
    columns:
    - &id001
      name: supplier_code
      description: The aggregator.
    - &id002
      name: snapshot_at
      description: When the aggregator made the offer. If empty, the time of the import.
    - &id003
      name: expires_at
      description: When the offer expires.
    - &id004
      name: ttl_seconds
      description: How long the offer is valid, if `expires_at` is not given.
    - &id005
      name: hotel_id
      description: The aggregator's ID of the hotel.
    - &id006
      name: hotel_name
      description: The hotel's name.
    - &id007
      name: check_in_date
      description: The day of arrival.
    - &id008
      name: check_out_date
      description: The day of departure.
    - &id009
      name: room_type
      description: The type of room. It is empty if the hotel is sold out.
    - &id010
      name: rate_plan
      description: The rate's name or board.
    - &id011
      name: room_count
      description: How many rooms are available.
    - &id012
      name: currency_code
      description: Three-letter currency.
    - &id013
      name: total_amount
      description: One room's price for the whole stay.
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
- name: input_hotel_availability
  description: The rooms and rates that a hotel aggregator offered for a stay, and when the offer expires. One row per accepted
    row of each committed run, except reversed runs.
  config:
    schema: inputs
    alias: hotel_availability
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
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
