models:
  - name: int_rule_reference
    description: One row per line and record of its amount that it names, or item left as named, and span of loads.

unit_tests:
  - name: the_closest_named_record_of_equal_amount_wins_until_a_tie_or_a_decision
    model: int_rule_reference
    given:
      - {input: ref('int_item_words'), rows: []}
      - {input: ref('int_settlement_items'), rows: []}
      - input: ref('int_rule_confirmed')
        format: sql
        rows: |
          select 'line decided' as line_key, null as record_key, 'x' as rule_name, 3 as from_load, 9 as to_load
      - input: ref('int_named_items')
        format: sql
        rows: |
          select
            *, 'o' as organization_id, starts_with(item_key, 'line') as is_line, 'bank' as route,
            'CAD' as currency_code, if(dollars is null, 'CAD', 'USD') as paid_currency_code,
            coalesce(dollars, amount) as paid_amount, date '2026-08-01' + day as item_date, 1 as days_before,
            3 as days_after, 9 as to_load, if(is_line, 'bank line', 'payment') as item_type,
            cast(null as timestamptz) as item_at, 'reference' as word_type
          from (values
            ('line', 'A', 0, 10, null, 1), ('near', 'A', -3, 10, null, 1), ('far', 'A', -4, 10, null, 1),
            ('line too late', 'B', 61, 10, null, 1), ('line too short', 'B', 0, 9, null, 1),
            ('waiting', 'B', 0, 10, null, 1), ('line first', 'C', 0, 10, null, 1),
            ('line second', 'C', 0, 10, null, 5), ('shared', 'C', 0, 10, null, 1),
            ('line decided', 'D', 60, 10, null, 1), ('own', 'D', 0, 10, null, 1), ('line twice', 'E', 0, 13, 10, 1),
            ('line twice', 'F', 0, 13, 10, 1), ('converted', 'E', 0, 13, 10, 1), ('converted', 'F', 0, 13, 10, 1)
          ) as given (item_key, word, day, amount, dollars, from_load)
    expect:
      format: csv
      rows: |
        line_key,record_key,rule_name,from_load,to_load
        line,near,reference,1,9
        ,far,named,1,9
        line first,shared,reference,1,5
        line first,,named,5,9
        line second,,named,5,9
        ,shared,named,5,9
        line decided,own,reference,1,3
        line twice,converted,reference,1,9
