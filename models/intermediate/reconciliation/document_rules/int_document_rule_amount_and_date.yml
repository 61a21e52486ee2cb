models:
  - name: int_document_rule_amount_and_date
    description: One row per BSP document and only booking of its total in the days before it.

unit_tests:
  - name: a_bsp_document_that_names_nothing_matches_the_only_free_booking_of_its_total
    model: int_document_rule_amount_and_date
    given:
      - input: ref('int_documents')
        format: csv
        rows: |
          item_key,organization_id,item_type,item_reference,item_date,currency_code,amount
          third day,o,BSP document,,2026-08-04,CAD,10
          fourth day,o,BSP document,,2026-08-05,CAD,20
          cost,o,supplier line,,2026-08-01,CAD,20
          unknown reference,o,BSP document,XYZ,2026-08-01,CAD,20
          decided,o,BSP document,,2026-08-01,CAD,20
          ticketed,o,BSP document,,2026-08-01,CAD,20
          tie,o,BSP document,,2026-08-01,CAD,30
      - input: ref('int_document_bookings')
        format: sql
        rows: |
          select *, 'o' as organization_id, 'CAD' as currency_code, date '2026-08-01' as booked_date
          from (values ('a', 10), ('taken', 10), ('b', 20), ('c', 30), ('d', 30)) as given (booking_key, total_amount)
      - input: ref('int_document_rule_confirmed')
        format: sql
        rows: select 'decided' as line_key, null as booking_key
      - input: ref('int_document_rule_reference')
        format: sql
        rows: select 'named' as line_key, 'taken' as booking_key
      - input: ref('int_document_rule_ticket_number')
        format: sql
        rows: select 'ticketed' as line_key, null as booking_key
    expect:
      rows: [{line_key: third day, booking_key: a}]
