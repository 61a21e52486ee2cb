models:
  - name: int_rule_amount_and_time
    description: One row per gateway line, payment of its amount within minutes of it, and span of loads.

unit_tests:
  - name: a_charge_matches_the_only_card_payment_of_its_amount_within_minutes
    model: int_rule_amount_and_time
    given:
      - input: ref('int_amount_candidates')
        format: sql
        rows: |
          select
            *, 'o' as organization_id, starts_with(item_key, 'line') as is_line, 'CAD' as currency_code,
            if(dollars is null, 'CAD', 'USD') as paid_currency_code, coalesce(dollars, amount) as paid_amount,
            date '2026-08-01' as item_date, 1 as days_before, 3 as days_after, 9 as to_load,
            cast('2026-08-01 ' || clock || 'Z' as timestamptz) as item_at
          from (values
            ('line', 'gateway', '12:09:59', 10, null, 1), ('payment', 'gateway', '12:00:00', 10, null, 1),
            ('rival', 'gateway', '12:06:00', 10, null, 5), ('in dollars', 'gateway', '12:06:00', 10, 7, 1),
            ('by cheque', 'bank', '12:06:00', 10, null, 1), ('line late', 'gateway', '12:10:00', 20, null, 1),
            ('early', 'gateway', '12:00:00', 20, null, 1), ('line loose', 'gateway', '12:01:01', 30, null, 1),
            ('doubted', 'gateway', '12:00:00', 30, null, 1), ('line close', 'gateway', '14:01:00', 30, null, 1),
            ('sure', 'gateway', '14:00:00', 30, null, 1), ('without one', 'gateway', '18:00:00', 30, null, 3)
          ) as given (item_key, route, clock, amount, dollars, from_load)
    expect:
      format: csv
      rows: |
        line_key,record_key,rule_name,from_load,to_load
        line,payment,amount and time,1,5
        line loose,doubted,amount and time,1,3
        line close,sure,amount and time,1,9
