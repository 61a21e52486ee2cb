models:
  - name: int_rule_amount_and_date
    description: One row per line, only record of its amount within the route's days, and span of loads.

unit_tests:
  - name: an_item_is_not_matched_by_amount_when_its_counterpart_may_be_another
    model: int_amount_candidates
    given:
      - input: ref('int_unmatched_items')
        format: csv
        rows: |
          item_key,route,from_load,to_load
          named with another amount,bank,1,9
          named with its amount,bank,1,9
          names a booking,bank,1,9
          never banked,none,1,9
          old card payment,gateway,1,9
          in a batch,bank,1,9
          timed,gateway,1,9
          fee,bank,1,9
      - input: ref('int_named_items')
        format: csv
        rows: |
          line_key,record_key,is_equal,from_load,to_load
          line,named with another amount,false,1,9
          line,named with its amount,true,1,9
          names a booking,,false,1,9
      - input: ref('int_settlement_items')
        format: csv
        rows: |
          item_key,organization_id,route,is_line,item_date,from_load,to_load
          old card payment,o,gateway,false,2026-07-20,1,9
          line of August,o,gateway,true,2026-08-01,1,9
          line of July,o,gateway,true,2026-07-01,6,9
      - input: ref('int_rule_references_in_a_batch')
        format: sql
        rows: select 'line' as line_key, 'in a batch' as record_key, 1 as from_load, 9 as to_load
      - input: ref('int_rule_amount_and_time')
        format: sql
        rows: select 'timed' as line_key, 'payment' as record_key, 1 as from_load, 9 as to_load
      - input: ref('int_rule_charges_and_interest')
        format: sql
        rows: select 'fee' as line_key, null as record_key, 1 as from_load, 9 as to_load
    expect:
      rows:
        - {item_key: named with another amount, from_load: 1, to_load: 9}
        - {item_key: old card payment, from_load: 6, to_load: 9}

  - name: a_line_pairs_with_the_only_record_of_its_amount_within_the_routes_days
    model: int_amount_pairs
    given:
      - input: ref('int_rule_payer_name')
        format: sql
        rows: select 'named' as line_key, 'payment' as record_key, 1 as from_load, 9 as to_load
      - input: ref('int_amount_candidates')
        format: sql
        rows: |
          select
            *, 'o' as organization_id, '' as detail, 'CAD' as paid_currency_code, date '2026-08-01' + day as item_date,
            1 as days_before, 3 as days_after, 9 as to_load
          from (values
            ('last day', true, 'bank', 3, 10, 1), ('cheque', false, 'bank', 0, 10, 1),
            ('card', false, 'gateway', 3, 10, 1), ('later rival', true, 'bank', -1, 10, 5),
            ('too late', true, 'bank', 4, 20, 1), ('too early', true, 'bank', -2, 20, 1),
            ('transfer', false, 'bank', 0, 20, 1)
          ) as given (item_key, is_line, route, day, paid_amount, from_load)
    expect:
      rows: [{line_key: last day, record_key: cheque, route: bank, from_load: 1, to_load: 5}]

  - name: a_pair_that_is_not_banked_daily_is_matched_by_amount_and_date
    model: int_rule_amount_and_date
    given:
      - input: ref('int_pair_evidence')
        format: sql
        rows: |
          select unnest(['bank', 'gateway', 'daily']) as route, route as line_key, 'r' as record_key,
            route != 'bank' as is_supported, 1 as from_load, 9 as to_load
    expect:
      rows: [{line_key: bank, rule_name: suggested}, {line_key: gateway, rule_name: amount and date}]
