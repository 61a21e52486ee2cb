models:
  - name: booking_mentions
    description: One row per imported row and booking that it is about. Erasure masks these rows' text.
    columns:
      - {name: organization_id, description: The organization that it was imported for.}
      - {name: booking_id, description: The booking that its line was matched to or names.}
      - {name: kind, description: The input.}
      - {name: run_id, description: The run that imported the row.}
      - {name: file_row, description: Its place among the run's rows.}
      - {name: item_key, description: "The key of its line, or the supplier's reference of its PNR."}
      - {name: kept_words, description: The references that its text must keep in order to match as it does.}

  - {name: line_bookings, description: One row per line or PNR and booking that it is about.}
  - {name: line_copies, description: One row per imported row and the line or PNR that it is a copy of.}
