models:
  - name: int_rule_amount_and_time
    description: One row per gateway line, payment of its amount within minutes of it, and span of loads.

unit_tests:
  - name: a_charge_matches_the_only_card_payment_of_its_amount_within_minutes
    model: int_rule_amount_and_time
    given:
      - input: ref('int_unmatched_items')
        format: csv
        rows: |
          item_key,organization_id,is_line,route,item_at,paid_currency_code,paid_amount,from_load,to_load
          charge,o,true,gateway,2026-08-01 12:09:59Z,CAD,10,1,9
          payment,o,false,gateway,2026-08-01 12:00:00Z,CAD,10,1,9
          rival,o,false,gateway,2026-08-01 12:06:00Z,CAD,10,5,9
          in dollars,o,false,gateway,2026-08-01 12:06:00Z,USD,10,1,9
          by cheque,o,false,bank,2026-08-01 12:06:00Z,CAD,10,1,9
          of another organization,p,false,gateway,2026-08-01 12:06:00Z,CAD,10,1,9
          late charge,o,true,gateway,2026-08-01 12:10:00Z,CAD,20,1,9
          early payment,o,false,gateway,2026-08-01 12:00:00Z,CAD,20,1,9
          names a booking,o,true,gateway,2026-08-01 12:00:00Z,CAD,30,1,9
          of another booking,o,false,gateway,2026-08-01 12:00:00Z,CAD,30,1,9
      - input: ref('int_named_items')
        rows: [{line_key: names a booking, from_load: 1, to_load: 9}]
    expect:
      rows: [{line_key: charge, record_key: payment, rule_name: amount and time, from_load: 1, to_load: 5}]
