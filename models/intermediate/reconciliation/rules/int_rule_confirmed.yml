models:
  - name: int_rule_confirmed
    description: One row per decision that a person made and per match that follows from it, and span of loads.

unit_tests:
  - name: a_decision_is_confirmed_while_its_record_exists_and_its_claims_can_be_its_parts
    model: int_rule_confirmed
    given:
      - input: ref('int_items_to_match')
        format: sql
        rows: |
          select
            *, 'o' as organization_id, starts_with(item_key, 'line') as is_line, 'bank' as route,
            'CAD' as currency_code, 'CAD' as paid_currency_code, amount as paid_amount,
            date '2026-08-01' as item_date, 1 as days_before, 3 as days_after, 1 as from_load
          from (values
            ('first', 50, 9), ('second', 50, 9), ('orphan', 1, 9), ('fee', 1, 9), ('rent', 1, 9), ('payment', 50, 7),
            ('part', 20, 9), ('rest', 30, 9), ('whole', 50, 9)
          ) as given (item_key, amount, to_load)
      - input: ref('int_decisions')
        format: csv
        rows: |
          line_key,action,record_key,from_load,to_load
          first,match,payment,2,9
          second,match,payment,4,5
          part,match,whole,2,9
          rest,match,whole,2,9
          orphan,match,withdrawn,2,9
          fee,charge,,2,9
          rent,ignore,,2,9
          reversed,ignore,,2,9
    expect:
      format: csv
      rows: |
        line_key,record_key,rule_name,from_load,to_load
        first,payment,confirmed,2,4
        first,payment,confirmed,5,7
        first,payment,held,2,9
        second,payment,held,4,5
        part,whole,confirmed,2,9
        rest,whole,confirmed,2,9
        part,whole,held,2,9
        rest,whole,held,2,9
        orphan,withdrawn,held,2,9
        fee,,bank_charges,2,9
        rent,,ignored,2,9
