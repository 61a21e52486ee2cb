models:
  - name: int_rule_daily_takings
    description: One row per bank line, payment in the day's takings that it deposits, and span of loads.

unit_tests:
  - name: a_deposit_pairs_with_one_whole_day_of_one_method_until_a_record_also_fits
    model: int_amount_pairs
    given:
      - input: ref('int_rule_amount_and_time')
        format: sql
        rows: |
          select null as line_key, null as record_key, 'x' as rule_name, 1 as from_load, 9 as to_load
      - input: ref('int_amount_candidates')
        format: sql
        rows: |
          select
            *, 'o' as organization_id, starts_with(item_key, 'line') as is_line, 'CAD' as currency_code,
            'CAD' as paid_currency_code, amount as paid_amount, date '2026-08-01' + day as item_date,
            1 as days_before, 3 as days_after, 9 as to_load
          from (values
            ('line', 'bank', 'MAIN', 2, 55, 1), ('line of a part', 'bank', 'MAIN', 2, 20, 1),
            ('morning', 'daily', 'Cash', 0, 20, 1), ('evening', 'daily', 'Cash', 0, 35, 1),
            ('next day', 'daily', 'Cash', 1, 7, 1), ('debit', 'daily', 'Debit', 0, 8, 1),
            ('cheque', 'bank', 'Cheque', 0, 55, 5)
          ) as given (item_key, route, detail, day, amount, from_load)
    expect:
      format: csv
      rows: |
        line_key,record_key,route,from_load,to_load
        line,morning,daily,1,5
        line,evening,daily,1,5

  - name: a_supported_pair_that_is_banked_daily_is_matched_as_daily_takings
    model: int_rule_daily_takings
    given:
      - input: ref('int_pair_evidence')
        format: sql
        rows: |
          select *, route as line_key, 'r' as record_key, 1 as from_load, 9 as to_load
          from (values ('bank', false), ('gateway', true), ('daily', true), ('daily', false)) as given (route, is_supported)
    expect:
      format: csv
      rows: |
        line_key,rule_name
        daily,daily takings
