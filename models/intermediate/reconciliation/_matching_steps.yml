models:
  - name: int_items_to_match
    description: One row per line or record that the rules by text look at in this build, and span of loads.
  - name: int_named_items
    description: One row per row of `int_items_to_match`, word or none, and span of loads.
  - name: int_unmatched_items
    description: One row per row of `int_named_items` and span in which no decision or reference has matched it.
  - name: int_amount_candidates
    description: One row per line or record that may be matched by amount in this build, and span of loads.
  - name: int_amount_pairs
    description: One row per line, record that it settles by amount and date, and span of loads.
  - name: int_pair_evidence
    description: One row per row of `int_amount_pairs`, with whether the line's text supports the pair.
  - name: int_running_balances
    description: One row per bank file with a running balance, account and day.
  - name: int_covered_days
    description: One row per bank account or gateway, currency and unbroken range of days that its files cover.
  - name: int_document_bookings
    description: One row per booking, whether Zaui sent it or it was imported.

unit_tests:
  - name: a_line_is_marked_from_when_it_names_any_booking_or_payout
    model: int_named_items
    given:
      - input: ref('int_items_to_match')
        format: sql
        rows: |
          select
            *, 'o' as organization_id, item_type = 'bank line' as is_line, 'bank' as route, null as item_date,
            null as item_at, 0 as days_before, 0 as days_after, 'CAD' as currency_code, 1 as amount,
            'CAD' as paid_currency_code, 1 as paid_amount, null as posts_as, 1 as from_load, 9 as to_load
          from (values ('line', 'bank line'), ('payout', 'payout')) as given (item_key, item_type)
      - input: ref('int_item_words')
        format: csv
        rows: |
          item_key,organization_id,word_type,word,from_load,to_load
          line,o,reference,BK1,1,9
          line,o,reference,PO1,1,9
          payout,o,reference,PO1,1,9
          booking,o,booking,BK1,3,9
    expect:
      format: csv
      rows: |
        item_key,word_type,word,from_load
        line,,,1
        line,reference,BK1,1
        line,reference,PO1,1
        line,booking,BK1,3
        line,booking,PO1,1
        payout,,,1
        payout,reference,PO1,1
