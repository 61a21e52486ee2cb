models:
  - name: int_document_matches
    description: >
      One row per document that has its ticket, its booking or both.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: ticket_key, description: The imported ticket that it names.}
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: rule_name, description: The rule that made the match.}
