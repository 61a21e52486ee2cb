models:
  - name: int_matches
    description: >
      One row per line and record that it settles, and span of loads.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: record_key, description: "The record's `item_key` or, for a document, the booking's key."}
      - {name: rule_name, description: The rule that made the match.}
      - {name: from_load, description: The first load at which the row holds.}
      - {name: to_load, description: "The first load at which it no longer does, or 2147483647."}
