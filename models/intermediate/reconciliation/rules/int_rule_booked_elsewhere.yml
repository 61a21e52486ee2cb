models:
  - name: int_rule_booked_elsewhere
    description: One row per bank line that a bank rule sets aside, and span of loads.

unit_tests:
  - name: a_line_is_booked_elsewhere_unless_it_is_matched
    model: int_rule_booked_elsewhere
    given:
      - input: ref('int_amount_candidates')
        format: sql
        rows: |
          select *, 1 as from_load, 9 as to_load
          from (values ('rent', 'elsewhere'), ('kayak rent', 'elsewhere'), ('fuel', null)) as given (item_key, posts_as)
      - input: ref('int_rule_amount_and_date')
        format: sql
        rows: |
          select 'kayak rent' as line_key, 'payment' as record_key, 'x' as rule_name, 4 as from_load, 9 as to_load
      - input: ref('int_rule_daily_takings')
        format: sql
        rows: |
          select null as line_key, null as record_key, 'x' as rule_name, 1 as from_load, 9 as to_load
    expect:
      format: csv
      rows: |
        line_key,rule_name,from_load,to_load
        rent,booked elsewhere,1,9
        kayak rent,booked elsewhere,1,4
