models:
  - name: int_decisions
    description: >
      One row per decision that a person has made, and span of loads.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: line_key, description: "The line's `item_key`."}
      - {name: action, description: "`match`, `unmatch`, `charge`, `interest` or `ignore`."}
      - {name: record_key, description: "The record's `item_key` or, for a document, the booking's key."}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
