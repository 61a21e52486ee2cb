models:
  - name: takings
    description: >
      Completed payments and refunds. One row per method, currency and day.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: posting_date, data_type: date, description: The day on which it is in the books.}
      - {name: method_name, data_type: string, description: "Method, as the operator named it."}
      - name: is_money
        data_type: boolean
        description: "False for gift certificates, discounts and amounts put on account."
      - {name: received_amount, data_type: "decimal(18, 4)", description: Payments.}
      - {name: refunded_amount, data_type: "decimal(18, 4)", description: "Refunds, and payments that were withdrawn."}
      - {name: net_amount, data_type: "decimal(18, 4)", description: Received less refunded.}

unit_tests:
  - name: a_payment_that_is_restated_to_another_account_is_neither_received_nor_refunded
    model: takings
    given:
      - input: ref('journal_summary')
        format: csv
        rows: |
          posting_date,restated_date,entry_type,account_role,detail,account_code,debit_amount,credit_amount
          2026-09-01,,payment,clearing,Cash,new,40,15
          2026-09-01,2026-08-03,payment,clearing,Cash,old,0,100
          2026-09-01,2026-08-03,payment,clearing,Cash,new,100,0
          2026-09-01,2026-08-04,payment,clearing,Cash,new,7,0
          2026-09-01,2026-08-05,payment,clearing,Cash,new,0,2
          2026-09-01,2026-08-03,payment,clearing,Visa,old,0,60
          2026-09-01,2026-08-03,payment,clearing,Visa,new,60,0
    expect:
      format: csv
      rows: |
        method_name,received_amount,refunded_amount,net_amount
        Cash,47,17,30

  - name: an_exchange_difference_is_not_a_method_of_payment
    model: takings
    given:
      - input: ref('journal_summary')
        format: csv
        rows: |
          entry_type,account_role,detail,debit_amount,credit_amount
          payment,clearing,Visa,105,0
          payment,exchange_difference,realised,0,0
    expect:
      rows: [{method_name: Visa}]
