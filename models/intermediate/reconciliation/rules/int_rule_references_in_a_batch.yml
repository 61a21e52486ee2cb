models:
  - name: int_rule_references_in_a_batch
    description: One row per bank line, record in the batch that it pays, and span of loads.

unit_tests:
  - name: a_batch_leaves_out_cards_other_currencies_and_records_that_another_line_names
    model: int_batch_candidates
    given:
      - input: ref('int_unmatched_items')
        format: csv
        rows: |
          item_key,route,currency_code,amount,from_load,to_load
          line,bank,CAD,30,1,9
          rival,bank,CAD,99,5,9
          cheque,bank,CAD,10,1,9
          cash,daily,CAD,20,1,9
          card,gateway,CAD,40,1,9
          dollars,bank,USD,50,1,9
      - input: ref('int_named_items')
        format: csv
        rows: |
          line_key,record_key,from_load,to_load
          line,cheque,1,9
          line,cash,1,9
          line,card,1,9
          line,dollars,1,9
          rival,cash,5,9
    expect:
      format: csv
      rows: |
        line_key,record_key,line_amount,record_count,total_amount,from_load,to_load
        line,cheque,30,2,30,1,5
        line,cash,30,2,30,1,5
        line,cheque,30,1,10,5,9

  - name: a_batch_needs_several_records_that_add_up_exactly
    model: int_rule_references_in_a_batch
    given:
      - input: ref('int_batch_candidates')
        format: sql
        rows: |
          select *, 30 as line_amount, 1 as from_load, 9 as to_load
          from (values
            ('exact', 'a', 2, 30), ('exact', 'b', 2, 30), ('over', 'c', 2, 30.01), ('over', 'd', 2, 30.01),
            ('single', 'e', 1, 30)
          ) as given (line_key, record_key, record_count, total_amount)
    expect:
      rows:
        - {line_key: exact, record_key: a, rule_name: references in a batch}
        - {line_key: exact, record_key: b, rule_name: references in a batch}
