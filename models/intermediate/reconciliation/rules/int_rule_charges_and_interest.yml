models:
  - name: int_rule_charges_and_interest
    description: One row per bank line that posts as a charge or as interest, and span of loads.

unit_tests:
  - name: a_charge_or_interest_posts_unless_the_line_names_something
    model: int_rule_charges_and_interest
    given:
      - input: ref('int_unmatched_items')
        format: csv
        rows: |
          item_key,posts_as,from_load,to_load
          fee,bank_charges,1,9
          interest,interest,1,9
          rent,,1,9
          names a later booking,bank_charges,1,9
          pays a batch,bank_charges,1,9
      - input: ref('int_named_items')
        rows: [{line_key: names a later booking, from_load: 4, to_load: 9}]
      - input: ref('int_batch_candidates')
        format: sql
        rows: |
          select *, -5 as line_amount, 1 as from_load, 9 as to_load
          from (values ('pays a batch', -5), ('fee', 80)) as given (line_key, total_amount)
    expect:
      format: csv
      rows: |
        line_key,record_key,rule_name,from_load,to_load
        fee,,bank_charges,1,9
        interest,,interest,1,9
        names a later booking,,bank_charges,1,4
