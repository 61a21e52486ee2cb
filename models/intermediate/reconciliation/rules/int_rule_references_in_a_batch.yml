models:
  - name: int_rule_references_in_a_batch
    description: One row per bank line, record in the batch that it pays, and span of loads.

unit_tests:
  - name: a_batch_adds_up_without_cards_and_records_that_another_line_names
    model: int_rule_references_in_a_batch
    given:
      - input: ref('int_unmatched_items')
        format: sql
        rows: |
          select
            *, 'o' as organization_id, starts_with(item_key, 'line') as is_line, 'CAD' as currency_code,
            'CAD' as paid_currency_code, amount as paid_amount, date '2026-08-01' as item_date, 1 as days_before,
            3 as days_after, 9 as to_load
          from (values
            ('line', 'A', 'bank', 30, 1), ('line rival', 'A', 'bank', 99, 5), ('cheque', 'A', 'bank', 10, 1),
            ('cash', 'A', 'daily', 20, 1), ('card', 'A', 'gateway', 40, 1), ('line over', 'B', 'bank', 30.01, 1),
            ('one', 'B', 'bank', 10, 1), ('two', 'B', 'bank', 20, 1)
          ) as given (item_key, word, route, amount, from_load),
            (values (null), ('reference')) as words (word_type)
    expect:
      format: csv
      rows: |
        line_key,record_key,rule_name,from_load,to_load
        line,cheque,references in a batch,1,5
        line,cash,references in a batch,1,5
