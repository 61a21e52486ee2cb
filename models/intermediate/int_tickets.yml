models:
  - name: int_tickets
    description: One row per imported ticket, with its key and its booking.
