models:
  - name: int_decisions
    description: >
      One row per decision that a person has made, and span of loads.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: line_key, description: "The line's `item_key`."}
      - {name: action, description: What the person said.}
      - {name: record_key, description: "The record's `item_key` or, for a document, the booking's key."}
      - {name: from_load, description: The first load at which the row holds.}
      - {name: to_load, description: "The first load at which it no longer does, or 2147483647."}
