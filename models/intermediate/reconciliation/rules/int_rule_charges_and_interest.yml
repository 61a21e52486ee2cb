models:
  - name: int_rule_charges_and_interest
    description: One row per bank line that posts as a charge or as interest, and span of loads.

unit_tests:
  - name: a_charge_or_interest_posts_unless_the_line_names_something
    model: int_rule_charges_and_interest
    given:
      - input: ref('int_unmatched_items')
        format: sql
        rows: |
          select *, null as word_type, 1 as from_load, 9 as to_load
          from (values
            ('fee', 'bank_charges'), ('interest', 'interest'), ('fuel', null), ('rent', 'elsewhere'),
            ('names a later booking', 'bank_charges'), ('pays a batch', 'bank_charges')
          ) as given (item_key, posts_as)
      - input: ref('int_rule_reference')
        format: sql
        rows: |
          select 'names a later booking' as line_key, null as record_key, 'named' as rule_name, 4 as from_load, 9 as to_load
      - input: ref('int_rule_references_in_a_batch')
        format: sql
        rows: |
          select 'pays a batch' as line_key, null as record_key, 'x' as rule_name, 1 as from_load, 9 as to_load
    expect:
      format: csv
      rows: |
        line_key,record_key,rule_name,from_load,to_load
        fee,,bank_charges,1,9
        interest,,interest,1,9
        names a later booking,,bank_charges,1,4
