models:
  - name: int_document_rule_confirmed
    description: One row per decision in force on a document.

unit_tests:
  - name: only_a_documents_current_decision_counts
    model: int_document_rule_confirmed
    given:
      - input: ref('int_documents')
        rows: [{item_key: matched}, {item_key: ignored}]
      - input: ref('int_decisions')
        format: csv
        rows: |
          line_key,record_key,to_load
          matched,old,5
          matched,new,2147483647
          ignored,,2147483647
          bank line,payment,2147483647
    expect:
      rows: [{line_key: matched, booking_key: new}, {line_key: ignored, booking_key: null}]
