unit_tests:
  - name: a_sale_is_credited_by_line_and_tax_and_the_header_decides_the_total
    model: int_sale_entries
    given:
      - {input: "source('ops', 'package_files')", rows: []}
      - input: ref('int_booking_versions')
        format: csv
        rows: |
          organization_id,booking_id,booking_key,_load_id,time_zone,known_currency_code,is_cancelled,is_unsold,subtotal_amount,tax_amount,sale_amount
          o,mixed,mixed,1,UTC,CAD,false,false,170,5,175
          o,short,short,1,UTC,CAD,false,false,100,7,107
          o,fee,fee,1,UTC,CAD,true,false,20,0,20
          o,off,off,1,UTC,CAD,true,false,0,0,0
          o,unsold,unsold,1,UTC,CAD,true,true,0,0,0
      - input: ref('int_item_versions')
        format: csv
        rows: |
          booking_key,_load_id,offering_id,net_sales_amount,currency_code,booking_currency_code,travel_date,is_booking_cancelled
          mixed,1,activity:1,100,CAD,CAD,2026-08-15,false
          mixed,1,gift_certificate:1,50,CAD,CAD,,false
          mixed,1,hat,20,CAD,CAD,,false
          short,1,hat,90,CAD,CAD,,false
          short,1,hat,10,USD,CAD,,false
          fee,1,activity:1,20,CAD,CAD,2026-08-15,true
          off,1,activity:1,0,CAD,CAD,2026-08-15,true
          unsold,1,activity:1,0,CAD,CAD,2026-08-15,true
          unsold,1,rebate,0,CAD,CAD,,true
      - input: ref('stg_taxes')
        format: csv
        rows: |
          organization_id,booking_id,_load_id,_row,tax_name,amount
          o,mixed,1,1,GST,5
          o,short,1,2,GST,5
          o,unsold,1,3,GST,5
    expect:
      format: csv
      rows: |
        booking_key,account_role,detail,travel_date,amount
        mixed,deferred_revenue,activity:1,2026-08-15,100
        mixed,gift_liability,gift_certificate:1,,50
        mixed,revenue,hat,,20
        mixed,tax_payable,GST,,5
        short,revenue,hat,,90
        short,tax_payable,GST,,5
        short,tax_payable,(unitemized),,2
        short,unallocated_sales,,,10
        fee,revenue,activity:1,,20

  - name: a_payment_is_debited_by_its_method_and_the_header_decides_the_balance
    model: int_settlement_entries
    given:
      - {input: "source('ops', 'package_files')", rows: []}
      - input: ref('int_statuses')
        rows: [{organization_id: o, applies_to: transaction, status: ok, meaning: completed}]
      - input: ref('int_ledger_entries')
        rows:
          - {organization_id: o, ledger_entry: credit, direction: in}
          - {organization_id: o, ledger_entry: debit, direction: out}
      - input: ref('int_payment_methods')
        rows:
          - {organization_id: o, method: gift, method_type: gift_certificate}
          - {organization_id: o, method: voucher, method_type: on_account}
      - input: ref('int_booking_versions')
        format: csv
        rows: |
          organization_id,booking_id,booking_key,_load_id,time_zone,known_currency_code,is_limited_to_paid,sale_amount,balance_due_amount
          o,b,b,1,UTC,CAD,false,200,3
      - input: ref('stg_booking_transactions')
        format: csv
        rows: |
          organization_id,booking_id,_load_id,transaction_id,ledger_entry,transaction_status,transaction_method_name,amount,currency_code,reseller_rate_amount
          o,b,1,paid,credit,ok,card,100,,
          o,b,1,refund,debit,ok,card,30,,
          o,b,1,gift,credit,ok,gift,40,,
          o,b,1,resold,credit,ok,voucher,80,,16
          o,b,1,unconverted,credit,ok,card,9,USD,
          o,b,1,unmapped,credit,mystery,card,7,,
    expect:
      format: csv
      rows: |
        transaction_id,account_role,contra_role,currency_code,amount
        paid,clearing,receivable,CAD,100
        refund,clearing,receivable,CAD,-30
        gift,gift_liability,receivable,CAD,40
        resold,on_account,receivable,CAD,80
        resold,commission_expense,commission_payable,CAD,16
        unconverted,clearing,unexplained_balance,USD,9
        ,unexplained_balance,receivable,CAD,7

  - name: what_a_converted_payment_loses_to_whole_cents_is_rounding_and_a_real_cent_is_not
    model: int_settlement_entries
    given:
      - {input: "source('ops', 'package_files')", rows: []}
      - {input: ref('int_payment_methods'), rows: []}
      - input: ref('int_statuses')
        rows: [{organization_id: o, applies_to: transaction, status: (empty), meaning: completed}]
      - input: ref('int_ledger_entries')
        rows: [{organization_id: o, ledger_entry: (empty), direction: in}]
      - input: ref('int_booking_versions')
        format: csv
        rows: |
          organization_id,booking_id,booking_key,_load_id,time_zone,known_currency_code,is_limited_to_paid,sale_amount,balance_due_amount
          o,exact,exact,1,UTC,CAD,false,100,-0.0035
          o,cents,cents,1,UTC,CAD,false,100,0
          o,wrong,wrong,1,UTC,CAD,false,100,0.0065
      - input: ref('stg_booking_transactions')
        format: csv
        rows: |
          organization_id,booking_id,_load_id,amount,currency_code,processed_amount,processed_currency_code
          o,exact,1,73,USD,100.003456,CAD
          o,cents,1,73,USD,100.003456,CAD
          o,wrong,1,73,USD,100.003456,CAD
    expect:
      format: csv
      rows: |
        booking_key,account_role,amount
        exact,clearing,100
        exact,rounding,0.0035
        cents,clearing,100
        wrong,clearing,100
        wrong,unexplained_balance,-0.0065

  - name: a_new_version_posts_only_its_difference_and_revenue_waits_for_travel
    model: int_journal_entries
    given:
      - input: ref('int_loads')
        format: csv
        rows: |
          organization_id,load_id,currency_code,first_date,last_date,cursor_date
          o,1,CAD,,2026-07-10,2026-07-11
          o,2,CAD,2026-07-11,2026-07-20,2026-07-21
          o,3,CAD,2026-07-21,2026-08-02,2026-08-03
      - input: ref('int_open_periods')
        rows: [{organization_id: o, load_id: 3, first_open_date: 2026-08-01}]
      - input: ref('int_booking_versions')
        format: csv
        rows: |
          organization_id,booking_key,_load_id,time_zone,booked_date,last_date_modified_at
          o,raised,1,UTC,2026-07-05,
          o,raised,2,UTC,2026-07-05,2026-07-18 12:00:00+00
          o,same,1,UTC,2026-07-05,
          o,same,2,UTC,2026-07-05,2026-07-18 12:00:00+00
          o,postponed,1,UTC,2026-07-05,
          o,postponed,2,UTC,2026-07-05,2026-07-12 12:00:00+00
          o,travelled,1,UTC,2026-07-05,
          o,amended,1,UTC,2026-07-05,
          o,amended,2,UTC,2026-07-05,2026-07-18 12:00:00+00
          o,late,3,UTC,2026-07-25,
          o,undated,2,UTC,,
      - input: ref('int_booking_entries')
        format: csv
        rows: |
          booking_key,_load_id,entry_type,detail,transaction_id,natural_date,amount
          raised,1,sale,,,,-100
          raised,2,sale,,,,-130
          same,1,sale,,,,-100
          same,2,sale,,,,-100
          postponed,1,release,,,2026-07-15,-100
          postponed,2,release,,,2026-12-01,-100
          travelled,1,release,,,2026-07-15,-100
          amended,1,payment,Cash,t,2026-07-06,50
          amended,2,payment,Visa,t,2026-07-06,50
          late,3,sale,,,,-100
          undated,2,sale,,,,-100
    expect:
      format: csv
      rows: |
        booking_key,_load_id,detail,original_date,posting_date,amount
        raised,1,,2026-07-05,2026-07-05,-100
        raised,2,,2026-07-18,2026-07-18,-30
        same,1,,2026-07-05,2026-07-05,-100
        travelled,2,,2026-07-15,2026-07-15,-100
        amended,1,Cash,2026-07-06,2026-07-06,50
        amended,2,Cash,2026-07-18,2026-07-18,-50
        amended,2,Visa,2026-07-18,2026-07-18,50
        late,3,,2026-07-25,2026-08-01,-100
        undated,2,,2026-07-20,2026-07-20,-100
