models:
  - name: int_payouts
    description: >
      One row per payout and span of loads.
    columns:
      - {name: item_key, description: '{{ doc("reconciled_item_key") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: gateway, description: The gateway.}
      - {name: payout_id, description: The gateway's ID of the payout.}
      - {name: payout_reference, description: The bank's reference for the payout.}
      - {name: payout_date, description: The day on which the payout is due at the bank.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Positive for money that goes to the bank.}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}

unit_tests:
  - name: a_payouts_own_lines_add_up_and_one_that_repeats_them_under_its_id_counts_once
    model: int_payouts
    given:
      - input: ref('int_gateway_lines')
        format: csv
        rows: |
          item_key,organization_id,gateway,currency_code,line_type,payout_id,gross_amount,net_amount,from_load,to_load
          o|gateway|g|a,o,g,CAD,payout,parts,-30,-30,1,9
          o|gateway|g|b,o,g,CAD,payout,parts,-20,-20,1,9
          o|gateway|g|c,o,g,CAD,charge,parts,52,50,1,9
          o|gateway|g|d,o,g,CAD,payout,halves,-10,-10,1,9
          o|gateway|g|e,o,g,CAD,payout,halves,-10,-10,1,9
          o|gateway|g|f,o,g,CAD,payout,repeated,-70,-70,1,9
          o|gateway|g|repeated,o,g,CAD,payout,repeated,-70,-70,1,9
          o|gateway|g|h,o,g,CAD,payout,first,-5,-5,1,9
          o|gateway|g|first,o,g,CAD,payout,first,-40,-40,1,9
    expect:
      format: csv
      rows: |
        payout_id,amount
        parts,50
        halves,20
        repeated,70
        first,45
