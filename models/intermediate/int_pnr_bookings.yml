models:
  - name: int_pnr_bookings
    description: One row per PNR whose references lead to exactly one booking.
