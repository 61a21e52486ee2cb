models:
  - name: int_rule_confirmed
    description: One row per decision that a person made and per match that follows from it, and span of loads.

unit_tests:
  - name: a_decision_is_confirmed_while_its_record_exists_and_has_no_other_claim
    model: int_rule_confirmed
    given:
      - input: ref('int_settlement_items')
        format: csv
        rows: |
          item_key,from_load,to_load
          first,1,9
          second,1,9
          orphan,1,9
          fee,1,9
          rent,1,9
          payment,1,7
      - input: ref('int_decisions')
        format: csv
        rows: |
          line_key,action,record_key,from_load,to_load
          first,match,payment,2,9
          second,match,payment,4,5
          orphan,match,withdrawn,2,9
          fee,charge,,2,9
          rent,ignore,,2,9
          reversed,ignore,,2,9
    expect:
      format: csv
      rows: |
        line_key,record_key,rule_name,from_load,to_load
        first,payment,confirmed,2,4
        first,payment,confirmed,5,7
        first,payment,held,2,9
        second,payment,held,4,5
        orphan,withdrawn,held,2,9
        fee,,bank_charges,2,9
        rent,,ignored,2,9
