models:
  - name: int_historical_bookings
    description: >
      One row per imported booking that Zaui has not sent, with its status's meaning.
    columns:
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: booking_id, description: The booking's ID in the old system.}
      - {name: booking_reference, description: The reference that the customer saw.}
      - {name: customer_id, description: The customer.}
      - {name: offering_id, description: What was sold.}
      - {name: channel_id, description: The channel that made the sale.}
      - {name: booked_date, description: Local day on which the booking was made.}
      - {name: travel_date, description: Local day of travel.}
      - {name: cancelled_date, description: Local day on which it was cancelled.}
      - {name: booking_status, description: Status in the old system's words.}
      - {name: is_status_mapped, description: "The `statuses` seed knows its status."}
      - name: is_cancelled
        description: "It has a day of cancellation, or a status that means cancelled or unsold."
      - {name: guest_count, description: People travelling.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: subtotal_amount, description: '{{ doc("earned_subtotal") }}'}
      - {name: tax_amount, description: '{{ doc("earned_tax") }}'}
      - {name: total_amount, description: '{{ doc("earned_total") }}'}
      - {name: cutover_balance_amount, description: What was still owed at cutover.}
      - {name: _row, description: '{{ doc("file_row") }}'}
      - {name: is_limited_to_paid, description: '{{ doc("is_limited_to_paid") }}'}
      - {name: sent_subtotal_amount, description: The subtotal as it was sent.}
      - {name: sent_tax_amount, description: The tax as it was sent.}
      - {name: sent_total_amount, description: The total as it was sent.}
