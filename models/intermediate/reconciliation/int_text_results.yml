models:
  - name: int_text_results
    description: One row per result of a decision or of a rule that reads a line's text, and span of loads.
    columns:
      - {name: item_key, description: "The line's key or, in a row with no line, the record's."}
      - {name: line_key, description: "The line's `item_key`."}
      - {name: record_key, description: "The record's `item_key`, if the rule has one."}
      - {name: rule_name, description: "As in `int_matches`, or `named` for an item that no rule by amount may match."}
      - {name: share_amount, description: "The part of the record that this line settles, if several lines do."}
      - {name: share_paid_amount, description: That part in the currency that was paid.}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
