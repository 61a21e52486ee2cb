models:
  - name: int_rule_daily_takings
    description: One row per bank line, payment in the day's takings that it deposits, and span of loads.

unit_tests:
  - name: a_deposit_pairs_with_one_whole_day_of_one_method_until_a_record_also_fits
    model: int_amount_pairs
    given:
      - input: ref('int_rule_payer_name')
        format: sql
        rows: select 'named' as line_key, 'payment' as record_key, 1 as from_load, 9 as to_load
      - input: ref('int_amount_candidates')
        format: sql
        rows: |
          select
            *, 'o' as organization_id, 'CAD' as paid_currency_code, date '2026-08-01' + day as item_date,
            0 as days_before, 5 as days_after, 9 as to_load
          from (values
            ('deposit', true, 'bank', 'MAIN', 2, 55, 1), ('part of a day', true, 'bank', 'MAIN', 2, 20, 1),
            ('morning', false, 'daily', 'Cash', 0, 20, 1), ('evening', false, 'daily', 'Cash', 0, 35, 1),
            ('next day', false, 'daily', 'Cash', 1, 7, 1), ('debit', false, 'daily', 'Debit', 0, 8, 1),
            ('cheque', false, 'bank', 'Cheque', 0, 55, 5)
          ) as given (item_key, is_line, route, detail, day, paid_amount, from_load)
    expect:
      rows:
        - {line_key: deposit, record_key: morning, route: daily, from_load: 1, to_load: 5}
        - {line_key: deposit, record_key: evening, route: daily, from_load: 1, to_load: 5}

  - name: a_pair_that_is_banked_daily_is_matched_as_daily_takings
    model: int_rule_daily_takings
    given:
      - input: ref('int_pair_evidence')
        format: sql
        rows: |
          select unnest(['bank', 'gateway', 'daily']) as route, route as line_key, 'r' as record_key,
            route != 'bank' as is_supported, 1 as from_load, 9 as to_load
    expect:
      rows: [{line_key: daily, rule_name: daily takings}]
