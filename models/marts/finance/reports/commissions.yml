models:
  - name: commissions
    description: >
      Commission accrued to resellers. One row per reseller, currency and month.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - {name: reseller_id, data_type: string, description: Zaui's ID of the reseller.}
      - {name: accrued_amount, data_type: "decimal(18, 4)", description: Commission credited.}
      - {name: reversed_amount, data_type: "decimal(18, 4)", description: Commission taken back.}
      - {name: net_amount, data_type: "decimal(18, 4)", description: Accrued less reversed.}

unit_tests:
  - name: commission_that_is_restated_to_another_account_is_neither_accrued_nor_reversed
    model: commissions
    given:
      - input: ref('journal_summary')
        format: csv
        rows: |
          posting_date,restated_date,account_role,account_code,debit_amount,credit_amount
          2026-09-02,,commission_payable,new,3,10
          2026-09-01,2026-08-03,commission_payable,old,40,0
          2026-09-01,2026-08-03,commission_payable,new,0,40
    expect:
      rows: [{accrued_amount: 10, reversed_amount: 3, net_amount: 7}]
