models:
  - name: int_named_items
    description: >
      One row per line and record that its text names, and span of loads.
    columns:
      - {name: line_key, description: "The line's `item_key`."}
      - {name: record_key, description: "The record's `item_key`. Null says only that the line names some booking or payout."}
      - {name: is_equal, description: Their amounts agree.}
      - {name: closeness, description: "1 within ten minutes, 2 within the route's days, and 3 within 60 days."}
      - {name: from_load, description: The first load at which the row is valid.}
      - {name: to_load, description: "The load that ended it, or 2147483647 if it is still valid."}

unit_tests:
  - name: a_line_names_records_within_60_days_and_is_marked_if_it_names_any_booking
    model: int_named_items
    overrides: {macros: {has_imported: "true"}}
    given:
      - {input: "source('ops', 'import_runs')", rows: []}
      - input: ref('int_booking_versions')
        rows: [{organization_id: o, booking_reference: bk-1, _load_id: 3}]
      - input: ref('int_item_words')
        format: sql
        rows: |
          select unnest(['line', 'minutes', 'days', 'weeks', 'months', 'payout']) as item_key, 1 as from_load,
            'BK1' as word
      - input: ref('int_settlement_items')
        format: sql
        rows: |
          select
            *, item_key = 'line' as is_line, 'o' as organization_id, 'gateway' as route, 'CAD' as currency_code,
            'CAD' as paid_currency_code, amount as paid_amount, 1 as days_before, 1 as days_after,
            cast(item_at as date) as item_date, 9 as to_load, 1 as from_load
          from (values
            ('line', 'gateway line', timestamptz '2026-08-01 12:00:00Z', 10),
            ('minutes', 'payment', '2026-08-01 12:10:00Z', 10), ('days', 'payment', '2026-07-31 12:00:00Z', 11),
            ('weeks', 'payment', '2026-06-02 12:00:00Z', 10), ('months', 'payment', '2026-06-01 12:00:00Z', 10),
            ('payout', 'payout', '2026-08-01 12:00:00Z', 10)
          ) as given (item_key, item_type, item_at, amount)
    expect:
      format: csv
      rows: |
        line_key,record_key,is_equal,closeness,from_load
        line,minutes,true,1,1
        line,days,false,2,1
        line,weeks,true,3,1
        line,,false,,1
        line,,false,,3
