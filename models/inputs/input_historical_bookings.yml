# Generated from loader/landing/catalog/historical-bookings.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_historical_bookings
    description: Bookings from before Zaui, one row each.
    columns:
    - &id001
      name: booking_id
      description: The booking's ID in the old system.
    - &id002
      name: booking_reference
      description: The reference that the customer saw.
    - &id003
      name: customer_id
      description: The customer.
    - &id004
      name: supplier_id
      description: The supplier.
    - &id005
      name: offering_id
      description: What was sold. Use Zaui's ID, such as `activity:501`, where there is one.
    - &id006
      name: channel_id
      description: The channel that made the sale.
    - &id007
      name: booked_date
      description: Local day of booking.
    - &id008
      name: travel_date
      description: Local day of travel.
    - &id009
      name: cancelled_date
      description: Local day on which it was cancelled.
    - &id010
      name: booking_status
      description: The `statuses` seed gives it meaning.
    - &id011
      name: guest_count
      description: People travelling.
    - &id012
      name: currency_code
      description: Three-letter currency. If empty, the organization's own.
    - &id013
      name: subtotal_amount
      description: Value before tax. If empty, the total less the tax.
    - &id014
      name: tax_amount
      description: Tax on the booking.
    - &id015
      name: total_amount
      description: Value with tax. For a cancelled booking, what was kept.
    - &id016
      name: balance_due_amount
      description: What was still owed at cutover.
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
- name: input_historical_bookings
  description: Bookings from before Zaui, one row each. One row per booking_id, as last imported.
  config:
    schema: inputs
    alias: historical_bookings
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
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
