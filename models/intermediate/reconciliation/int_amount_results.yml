models:
  - name: int_amount_results
    description: One row per result of a rule that runs after those by text, and span of loads.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: line_date, description: The line's local day.}
      - {name: record_key, description: "The record's `item_key`, if the rule has one."}
      - {name: rule_name, description: As in `int_matches`.}
      - {name: from_load, description: The first load at which the row is valid.}
      - {name: to_load, description: "The load that ended it, or 2147483647 if it is still valid."}
