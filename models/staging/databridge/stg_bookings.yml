# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: stg_bookings
  description: Every version of every row of `bookings.csv`, typed and renamed.
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: booking_id, description: Zaui's ID of the booking.}
  - {name: booking_reference, description: The reference that the customer sees.}
  - {name: booking_status, description: Status in Zaui's own words. The `statuses` seed gives it meaning.}
  - {name: booked_at, description: When the booking was made.}
  - {name: cancelled_at, description: 'When the booking was cancelled, if it was.'}
  - {name: currency_code, description: Currency of the booking's amounts.}
  - {name: subtotal_amount, description: Value before tax.}
  - {name: tax_amount, description: Tax on the whole booking.}
  - {name: total_amount, description: Value with tax.}
  - {name: balance_due_amount, description: What is still to be paid. Negative when the customer is owed money.}
  - {name: last_date_modified_at, description: 'When Zaui last changed the booking. Package order, not this, picks the current
      version.'}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
