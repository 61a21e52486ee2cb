models:
  - name: int_rule_paid_in_parts
    description: One row per line, record of which it pays a part, and span of loads.

unit_tests:
  - name: the_lines_that_point_to_one_record_settle_it_while_they_add_up
    model: int_rule_paid_in_parts
    given:
      - input: ref('int_rule_references_in_a_batch')
        format: sql
        rows: |
          select null as line_key, null as record_key, 'x' as rule_name, 1 as from_load, 9 as to_load
      - input: ref('int_rule_charges_and_interest')
        format: sql
        rows: |
          select null as line_key, null as record_key, 'x' as rule_name, 1 as from_load, 9 as to_load
      - input: ref('int_rule_payer_name')
        format: sql
        rows: |
          select null as line_key, null as record_key, 'x' as rule_name, 1 as from_load, 9 as to_load
      - input: ref('int_unmatched_items')
        format: sql
        rows: |
          select
            *, 'o' as organization_id, starts_with(item_key, 'line') as is_line, 'bank' as route,
            'CAD' as currency_code, 'CAD' as paid_currency_code, amount as paid_amount,
            date '2026-08-01' + day as item_date, 1 as days_before, 3 as days_after, 9 as to_load
          from (values
            ('payment', 'A', 0, 50, 1), ('line first', 'A', 1, 20, 1), ('line second', 'A', 30, 30, 3),
            ('line extra', 'A', 2, 1, 6), ('deposit', 'B', 0, 50, 1), ('balance', 'B', 0, 70, 1),
            ('line unsure', 'B', 1, 20, 1), ('line also unsure', 'B', 1, 30, 1)
          ) as given (item_key, word, day, amount, from_load),
            (values (null), ('reference')) as words (word_type)
    expect:
      format: csv
      rows: |
        line_key,record_key,rule_name,from_load,to_load
        line first,payment,paid in parts,3,6
        line second,payment,paid in parts,3,6
