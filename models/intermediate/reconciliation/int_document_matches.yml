models:
  - name: int_document_matches
    description: >
      One row per document that has its booking.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: record_key, description: "The record's `item_key` or, for a document, the booking's key."}
      - {name: rule_name, description: The rule that made the match.}
