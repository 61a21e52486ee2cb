models:
  - name: int_document_rule_ticket
    description: One row per document and other document for the ticket that it names.

unit_tests:
  - name: a_memo_and_a_refund_are_linked_to_the_documents_of_their_ticket
    model: int_document_rule_ticket
    given:
      - input: ref('int_documents')
        format: csv
        rows: |
          item_key,organization_id,ticket_number,related_number
          sale,o,1,
          memo,o,,1
          refund,o,2,1
          of another organization,p,,1
    expect:
      rows: [{line_key: memo, related_line_key: sale}, {line_key: refund, related_line_key: sale}]
