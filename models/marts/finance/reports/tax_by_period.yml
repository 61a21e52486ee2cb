models:
  - name: tax_by_period
    description: >
      Tax as it was sold. One row per tax name, currency and month.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - name: tax_name
        data_type: string
        description: "Name of the tax, or `(unitemized)` for what a header has beyond its tax rows."
      - {name: charged_amount, data_type: "decimal(18, 4)", description: Tax credited.}
      - {name: reversed_amount, data_type: "decimal(18, 4)", description: Tax taken back by changes and cancellations.}
      - {name: net_amount, data_type: "decimal(18, 4)", description: Charged less reversed.}
      - name: home_net_amount
        data_type: decimal(18, 4)
        description: That amount in the organization's own currency. Null while a line lacks its rate.

unit_tests:
  - name: tax_that_is_restated_to_another_account_or_rate_is_neither_charged_nor_reversed
    model: tax_by_period
    given:
      - input: ref('journal_summary')
        format: csv
        rows: |
          posting_date,restated_date,account_role,account_code,debit_amount,credit_amount,home_debit_amount,home_credit_amount,unconverted_count
          2026-09-02,,tax_payable,new,3,10,6,20,0
          2026-09-01,2026-08-03,tax_payable,old,50,0,100,0,0
          2026-09-01,2026-08-03,tax_payable,new,0,50,0,101,0
    expect:
      rows: [{charged_amount: 10, reversed_amount: 3, net_amount: 7, home_net_amount: 15}]
