# Generated from loader/landing/catalog/historical-bookings.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_historical_bookings
    description: Bookings from before Zaui, one row each.
    columns:
    - {name: booking_id, description: The booking's ID in the old system.}
    - {name: booking_reference, description: The reference that the customer saw.}
    - {name: customer_id, description: The customer.}
    - {name: supplier_id, description: The supplier.}
    - {name: offering_id, description: 'What was sold. Use Zaui''s ID, such as `activity:501`, where there is one.'}
    - {name: channel_id, description: The channel that made the sale.}
    - {name: booked_date, description: Local day of booking.}
    - {name: travel_date, description: Local day of travel.}
    - {name: cancelled_date, description: Local day on which it was cancelled.}
    - {name: booking_status, description: The `statuses` seed gives it meaning.}
    - {name: guest_count, description: People travelling.}
    - {name: currency_code, description: 'Three-letter currency. If empty, the organization''s own.'}
    - {name: subtotal_amount, description: 'Value before tax. If empty, the total less the tax.'}
    - {name: tax_amount, description: Tax on the booking.}
    - {name: total_amount, description: 'Value with tax. A cancelled booking counts this, less its balance, as kept.'}
    - {name: balance_due_amount, description: What was still owed at cutover.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_historical_bookings
  description: Bookings from before Zaui, one row each. One row per booking_id, as last imported.
  config: {schema: inputs, alias: historical_bookings}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: booking_id, data_type: string, description: The booking's ID in the old system.}
  - {name: booking_reference, data_type: string, description: The reference that the customer saw.}
  - {name: customer_id, data_type: string, description: The customer.}
  - {name: supplier_id, data_type: string, description: The supplier.}
  - {name: offering_id, data_type: string, description: 'What was sold. Use Zaui''s ID, such as `activity:501`, where there
      is one.'}
  - {name: channel_id, data_type: string, description: The channel that made the sale.}
  - {name: booked_date, data_type: date, description: Local day of booking.}
  - {name: travel_date, data_type: date, description: Local day of travel.}
  - {name: cancelled_date, data_type: date, description: Local day on which it was cancelled.}
  - {name: booking_status, data_type: string, description: The `statuses` seed gives it meaning.}
  - {name: guest_count, data_type: integer, description: People travelling.}
  - {name: currency_code, data_type: string, description: 'Three-letter currency. If empty, the organization''s own.'}
  - {name: subtotal_amount, data_type: 'decimal(18, 4)', description: 'Value before tax. If empty, the total less the tax.'}
  - {name: tax_amount, data_type: 'decimal(18, 4)', description: Tax on the booking.}
  - {name: total_amount, data_type: 'decimal(18, 4)', description: 'Value with tax. A cancelled booking counts this, less
      its balance, as kept.'}
  - {name: balance_due_amount, data_type: 'decimal(18, 4)', description: What was still owed at cutover.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
