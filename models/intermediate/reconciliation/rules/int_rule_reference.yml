models:
  - name: int_rule_reference
    description: One row per line, record of its amount that it names, and span of loads.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: record_key, description: "The record's `item_key`."}
      - {name: rule_name, description: Always `reference`.}
      - {name: from_load, description: The first load at which the row is valid.}
      - {name: to_load, description: "The load that ended it, or 2147483647 if it is still valid."}

unit_tests:
  - name: the_closest_named_record_of_equal_amount_wins_until_a_tie_or_a_decision
    model: int_rule_reference
    given:
      - input: ref('int_rule_confirmed')
        format: sql
        rows: select 'decided' as line_key, null as record_key, 3 as from_load, 9 as to_load
      - input: ref('int_settlement_items')
        format: sql
        rows: |
          select unnest(['line', 'near', 'far', 'short', 'full', 'first', 'second', 'shared', 'decided', 'own'])
            as item_key, 1 as from_load, 9 as to_load
      - input: ref('int_named_items')
        format: csv
        rows: |
          line_key,record_key,is_equal,closeness,from_load,to_load
          line,near,true,2,1,9
          line,far,true,3,1,9
          short,full,false,1,1,9
          first,shared,true,2,1,9
          second,shared,true,2,5,9
          decided,own,true,1,1,9
    expect:
      format: csv
      rows: |
        line_key,record_key,rule_name,from_load,to_load
        line,near,reference,1,9
        first,shared,reference,1,5
        decided,own,reference,1,3
