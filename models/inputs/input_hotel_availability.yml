# Generated from loader/landing/catalog/hotel-availability.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_hotel_availability
    description: The rooms and rates that a hotel aggregator offered for a stay, and when the offer expires.
    columns:
    - {name: supplier_code, description: The aggregator.}
    - {name: snapshot_at, description: 'When the aggregator made the offer. If empty, the time of the import.'}
    - {name: expires_at, description: When the offer expires.}
    - {name: ttl_seconds, description: 'How long the offer is valid, if `expires_at` is not given.'}
    - {name: hotel_id, description: The aggregator's ID of the hotel.}
    - {name: hotel_name, description: The hotel's name.}
    - {name: check_in_date, description: The day of arrival.}
    - {name: check_out_date, description: The day of departure.}
    - {name: room_type, description: The type of room. It is empty if the hotel is sold out.}
    - {name: rate_plan, description: The rate's name or board.}
    - {name: room_count, description: How many rooms are available.}
    - {name: currency_code, description: Three-letter currency.}
    - {name: total_amount, description: One room's price for the whole stay.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_hotel_availability
  description: The rooms and rates that a hotel aggregator offered for a stay, and when the offer expires. One row per accepted
    row of each committed run, except reversed runs.
  config: {schema: inputs, alias: hotel_availability}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: supplier_code, data_type: string, description: The aggregator.}
  - {name: snapshot_at, data_type: timestamptz, description: 'When the aggregator made the offer. If empty, the time of the
      import.'}
  - {name: expires_at, data_type: timestamptz, description: When the offer expires.}
  - {name: ttl_seconds, data_type: integer, description: 'How long the offer is valid, if `expires_at` is not given.'}
  - {name: hotel_id, data_type: string, description: The aggregator's ID of the hotel.}
  - {name: hotel_name, data_type: string, description: The hotel's name.}
  - {name: check_in_date, data_type: date, description: The day of arrival.}
  - {name: check_out_date, data_type: date, description: The day of departure.}
  - {name: room_type, data_type: string, description: The type of room. It is empty if the hotel is sold out.}
  - {name: rate_plan, data_type: string, description: The rate's name or board.}
  - {name: room_count, data_type: integer, description: How many rooms are available.}
  - {name: currency_code, data_type: string, description: Three-letter currency.}
  - {name: total_amount, data_type: 'decimal(18, 4)', description: One room's price for the whole stay.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
