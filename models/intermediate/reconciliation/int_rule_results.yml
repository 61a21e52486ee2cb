models:
  - name: int_rule_results
    description: >
      One row per line and record that it settles or is suggested for, and span of loads.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: record_key, description: "The record's `item_key`, if the rule has one."}
      - {name: rule_name, description: "As in `int_matches`, or `suggested`."}
      - {name: from_load, description: The first load at which the row is valid.}
      - {name: to_load, description: "The load that ended it, or 2147483647 if it is still valid."}
