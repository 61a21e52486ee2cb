models:
  - name: int_named_items
    description: >
      One row per line and record that its text names, and span of loads.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: record_key, description: "The record's `item_key` or, for a document, the booking's key."}
      - {name: is_equal, description: Their amounts agree.}
      - {name: closeness, description: "1 within ten minutes, 2 within the route's days, and 3 within 60 days."}
      - {name: from_load, description: The first load at which the row holds.}
      - {name: to_load, description: "The first load at which it no longer does, or 2147483647."}
