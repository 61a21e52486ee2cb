models:
  - name: int_item_words
    description: One row per item and word. A line has the words of its text, and a record has its references.
  - name: int_batch_candidates
    description: One row per open bank line, open record that only this line names, and span of loads.
  - name: int_amount_candidates
    description: One row per line or record that may be matched by amount and date, and span of loads.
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
  - name: references_are_read_in_any_spelling_and_years_and_short_ids_are_not
    model: int_item_words
    given:
      - input: ref('int_settlement_items')
        rows:
          - {item_key: line, is_line: true, narrative: "inv-ab-1234, 2026, 77"}
          - {item_key: short, is_line: false, item_reference: A-1, other_reference: "12345", booking_id: "1234"}
          - {item_key: long, is_line: false, item_reference: a-12, other_reference: "123456", booking_id: "12345"}
    expect:
      format: csv
      rows: |
        item_key,word
        line,INVAB1234
        line,1234
        line,AB1234
        long,A12
        long,123456
        long,12345
