models:
  - name: int_document_matches
    description: >
      One row per document that has its ticket, its booking or both.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: ticket_key, description: The imported ticket that it names.}
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: rule_name, description: The rule that made the match.}

unit_tests:
  - name: the_highest_rule_gives_a_document_its_booking_and_a_tie_gives_none
    model: int_document_matches
    given:
      - input: ref('int_document_rule_confirmed')
        format: sql
        rows: select * from (values ('moved', 'z'), ('ignored', null)) as given (line_key, booking_key)
      - input: ref('int_document_rule_reference')
        format: sql
        rows: |
          select * from (values ('moved', 'a'), ('ignored', 'a'), ('tie', 'a'), ('tie', 'b'), ('ticketed', 'a'))
            as given (line_key, booking_key)
      - input: ref('int_document_rule_ticket_number')
        format: sql
        rows: select 'ticketed' as line_key, 't' as ticket_key, 'b' as booking_key
      - input: ref('int_document_rule_ticket')
        format: sql
        rows: select 'memo' as line_key, 'moved' as related_line_key
      - input: ref('int_document_rule_amount_and_date')
        format: sql
        rows: select 'unnamed' as line_key, 'c' as booking_key
    expect:
      format: csv
      rows: |
        line_key,ticket_key,booking_key,rule_name
        moved,,z,confirmed
        memo,,z,ticket
        ticketed,t,a,ticket number
        unnamed,,c,amount and date
