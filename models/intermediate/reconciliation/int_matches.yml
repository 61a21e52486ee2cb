models:
  - name: int_matches
    description: >
      One row per line and record that it settles, and span of loads.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: record_key, description: "The record's `item_key`. Null for a charge, interest or a line booked elsewhere."}
      - {name: rule_name, description: "The rule that made the match, or `held` or `ignored` for a person's decision."}
      - {name: share_amount, description: "The part of the record that this line settles, if several lines do."}
      - {name: share_paid_amount, description: That part in the currency that was paid.}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
