models:
  - name: int_rule_payer_name
    description: One row per bank line, payment of its amount by a customer whom it names, and span of loads.

unit_tests:
  - name: a_payers_line_matches_their_closest_payment_of_its_amount_unless_it_names_a_booking
    model: int_rule_payer_name
    given:
      - input: ref('int_rule_reference')
        format: sql
        rows: |
          select 'line named' as line_key, null as record_key, 'named' as rule_name, 1 as from_load, 9 as to_load
      - input: ref('int_rule_references_in_a_batch')
        format: sql
        rows: |
          select null as line_key, null as record_key, 'x' as rule_name, 1 as from_load, 9 as to_load
      - input: ref('int_rule_charges_and_interest')
        format: sql
        rows: |
          select null as line_key, null as record_key, 'x' as rule_name, 1 as from_load, 9 as to_load
      - {input: ref('int_item_words'), rows: []}
      - input: ref('int_unmatched_items')
        format: sql
        rows: |
          select
            *, 'o' as organization_id, starts_with(item_key, 'line') as is_line, 'bank' as route,
            'CAD' as currency_code, if(dollars is null, 'CAD', 'USD') as paid_currency_code,
            coalesce(dollars, amount) as paid_amount, date '2026-08-01' + day as item_date, 1 as days_before,
            3 as days_after, 1 as from_load, 9 as to_load
          from (values
            ('line', 'ann', 3, 13, null), ('converted', 'ann', 0, 13, 10), ('older', 'ann', -9, 13, null),
            ('of another', 'bob', 0, 13, null), ('line named', 'bob', 0, 13, null), ('line tied', 'cy', 0, 5, null),
            ('one', 'cy', 0, 5, null), ('two', 'cy', -1, 5, null), ('line late', 'di', 0, 7, null),
            ('long ago', 'di', -40, 7, null), ('larger', 'di', 0, 20, null), ('line half', 'ed', 0, 8, null),
            ('equal', 'ed', 0, 8, null), ('double', 'ed', 0, 16, null)
          ) as given (item_key, word, day, amount, dollars)
          cross join (values ('customer'), (null)) as types (word_type)
    expect:
      format: csv
      rows: |
        line_key,record_key,rule_name
        line,converted,payer name
