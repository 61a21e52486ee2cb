models:
  - name: int_document_rule_reference
    description: One row per document and booking whose reference or ID it gives.

unit_tests:
  - name: a_document_names_a_booking_of_its_organization_by_reference_or_id
    model: int_document_rule_reference
    given:
      - input: ref('int_documents')
        format: csv
        rows: |
          item_key,organization_id,item_reference
          by reference,o,bk 1
          by ID,o,8
          only punctuation,o,-
          of another organization,p,BK-1
      - input: ref('int_document_bookings')
        format: sql
        rows: |
          select *, 'o' as organization_id
          from (values ('a', '7', 'BK-1'), ('b', '8', '?')) as given (booking_key, booking_id, booking_reference)
    expect:
      rows: [{line_key: by reference, booking_key: a}, {line_key: by ID, booking_key: b}]
