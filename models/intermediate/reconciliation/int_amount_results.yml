models:
  - name: int_amount_results
    description: One row per result of a rule that runs after those by text, and span of loads.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: line_date, description: The line's local day.}
      - {name: record_key, description: "The record's `item_key`, if the rule has one."}
      - {name: rule_name, description: As in `int_matches`.}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
