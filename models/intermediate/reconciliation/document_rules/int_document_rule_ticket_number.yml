models:
  - name: int_document_rule_ticket_number
    description: One row per document that names an imported ticket.

unit_tests:
  - name: a_documents_own_ticket_comes_before_its_related_one_and_a_decision_before_both
    model: int_document_rule_ticket_number
    given:
      - input: ref('int_documents')
        format: csv
        rows: |
          item_key,organization_id,ticket_number,related_number
          exchange,o,2,1
          memo,o,,1
          unbooked,o,2,
          unknown,o,3,
          decided,o,1,
      - input: ref('int_tickets')
        format: sql
        rows: |
          select *, 'o' as organization_id
          from (values ('1', 'old', '7'), ('2', 'new', null)) as given (ticket_number, ticket_key, booking_id)
      - input: ref('int_document_rule_confirmed')
        format: sql
        rows: select 'decided' as line_key
      - input: ref('int_document_bookings')
        format: sql
        rows: select 'o' as organization_id, '7' as booking_id, 'a' as booking_key
    expect:
      format: csv
      rows: |
        line_key,ticket_key,booking_key
        exchange,new,a
        memo,old,a
        unbooked,new,
