models:
  - name: int_bookings
    description: >
      Booking headers with their local dates and meaning. One row per booking, as it now stands.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: booking_id, description: Zaui's ID of the booking.}
      - {name: booking_reference, description: The reference that the customer sees.}
      - {name: booking_status, description: "Status in Zaui's own words. The `statuses` seed gives it meaning."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: subtotal_amount, description: '{{ doc("earned_subtotal") }}'}
      - {name: tax_amount, description: '{{ doc("earned_tax") }}'}
      - {name: total_amount, description: '{{ doc("earned_total") }}'}
      - {name: balance_due_amount, description: What is still to be paid. Negative when the customer is owed money.}
      - {name: _load_id, description: '{{ doc("mart_load_id") }}'}
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: time_zone, description: The organization's IANA time zone.}
      - {name: booked_date, description: Local day on which the booking was made.}
      - {name: cancelled_date, description: Local day on which it was cancelled.}
      - {name: booked_at, description: When the booking was made.}
      - {name: cancelled_at, description: "When the booking was cancelled, if it was."}
      - {name: last_date_modified_at, description: When Zaui last changed the booking.}
      - {name: sale_amount, description: "`total_amount` or, if that is null, the subtotal and tax."}
      - {name: is_cancelled, description: "It has a cancellation time, or a status that means cancelled or unsold."}
      - {name: is_unsold, description: "Its status means that nothing was ever sold, so it earns nothing."}
      - {name: is_status_mapped, description: "The `statuses` seed knows its status."}
      - {name: exact_tax_amount, description: The tax before rounding. The lines are rounded after it.}
      - {name: known_currency_code, description: "Its currency or, if Zaui sent none, the organization's."}
      - {name: is_limited_to_paid, description: '{{ doc("is_limited_to_paid") }}'}
      - {name: sent_subtotal_amount, description: The subtotal as it was sent.}
      - {name: sent_tax_amount, description: The tax as it was sent.}
      - {name: sent_total_amount, description: The total as it was sent.}
      - {name: sent_balance_amount, description: The balance as it was sent.}
      - {name: paid_amount, description: '{{ doc("cancelled_paid_amount") }}'}
