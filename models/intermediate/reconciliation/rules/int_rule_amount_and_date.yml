models:
  - name: int_rule_amount_and_date
    description: One row per line, only record of its amount within the route's days, and span of loads.

unit_tests:
  - name: an_item_is_not_matched_by_amount_when_its_counterpart_may_be_another
    model: int_amount_candidates
    given:
      - input: ref('int_settlement_items')
        format: csv
        rows: |
          item_key,organization_id,route,is_line,item_date,days_before,days_after,from_load,to_load
          named later,o,bank,false,2026-08-01,1,1,1,9
          never banked,o,none,false,2026-08-01,1,1,1,9
          old card payment,o,gateway,false,2026-07-20,1,1,1,9
          older card payment,o,gateway,false,2026-06-20,1,1,1,9
          line of August,o,gateway,true,2026-08-01,0,0,1,9
          line of July,o,gateway,true,2026-07-01,0,0,6,9
      - input: ref('int_text_results')
        rows: [{record_key: named later, from_load: 4, to_load: 9}]
    expect:
      format: csv
      rows: |
        item_key,from_load,to_load
        named later,1,4
        old card payment,6,9
        line of August,1,9
        line of July,6,9

  - name: a_line_pairs_with_the_only_record_of_its_amount_within_the_routes_days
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
            1 as days_before, 3 as days_after, 9 as to_load, '' as detail
          from (values
            ('line on the last day', 'bank', 3, 10, 1), ('cheque', 'bank', 0, 10, 1), ('card', 'gateway', 3, 10, 1),
            ('line that rivals', 'bank', -1, 10, 5), ('line too late', 'bank', 4, 20, 1),
            ('line too early', 'bank', -2, 20, 1), ('transfer', 'bank', 0, 20, 1)
          ) as given (item_key, route, day, amount, from_load)
    expect:
      format: csv
      rows: |
        line_key,record_key,route,from_load,to_load
        line on the last day,cheque,bank,1,5

  - name: a_supported_pair_that_is_not_banked_daily_is_matched_by_amount_and_date
    model: int_rule_amount_and_date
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
        gateway,amount and date
