models:
  - name: int_bookings
    description: >
      Booking headers with their local dates and meaning. One row per booking, as it now stands.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: booking_id, description: Zaui's ID of the booking.}
      - {name: booking_reference, description: The reference that the customer sees.}
      - {name: booking_status, description: "Status in Zaui's own words. The `statuses` seed gives it meaning."}
      - {name: booked_at, description: When the booking was made.}
      - {name: cancelled_at, description: "When the booking was cancelled, if it was."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: subtotal_amount, description: Value before tax.}
      - {name: tax_amount, description: Tax on the whole booking.}
      - {name: total_amount, description: Value with tax.}
      - {name: balance_due_amount, description: What is still to be paid. Negative when the customer is owed money.}
      - name: last_date_modified_at
        description: "When Zaui last changed the booking. Package order, not this, picks the current version."
      - {name: _load_id, description: '{{ doc("mart_load_id") }}'}
      - {name: _package_id, description: '{{ doc("package_id") }}'}
      - {name: _row, description: '{{ doc("file_row") }}'}
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: time_zone, description: The organization's IANA time zone.}
      - {name: booked_date, description: Local day on which the booking was made.}
      - {name: cancelled_date, description: Local day on which it was cancelled.}
      - {name: sale_amount, description: "Its total or, if Zaui sent none, its subtotal and tax."}
      - {name: is_cancelled, description: "It has a cancellation time, or a status that means cancelled or unsold."}
      - {name: is_unsold, description: "Its status means that nothing was ever sold, so its amounts count as zero."}
      - {name: is_status_mapped, description: "The `statuses` seed knows its status."}
      - {name: exact_tax_amount, description: The tax before rounding. The lines are rounded after it.}
      - {name: known_currency_code, description: "Its currency or, if Zaui sent none, the organization's."}
