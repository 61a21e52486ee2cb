unit_tests:
  - name: options_roll_up_and_guest_rows_count_nothing
    model: fct_booking_items
    given:
      - input: source('ops', 'import_runs')
        rows: []
      - input: ref('int_historical_bookings')
        rows: []
      - input: source('ops', 'package_files')
        rows: []
      - input: ref('int_statuses')
        rows: [{organization_id: o, applies_to: item, status: void, meaning: cancelled}]
      - input: ref('int_bookings')
        rows: [{organization_id: o, booking_id: b, booking_key: o|b, time_zone: UTC, is_cancelled: false, is_unsold: false, _load_id: 1}]
      - input: ref('booking_items')
        format: csv
        rows: |
          organization_id,booking_id,_load_id,_row,line_item_id,parent_line_item_id,customer_sequence,offering_id,item_status,adults,subtotal_amount,travel_date
          o,b,1,1,1,,2,tour,,2,100,2026-08-01
          o,b,1,2,1,,1,tour,,2,100,2026-08-01
          o,b,1,3,2,1,1,lunch,,2,30,
          o,b,1,4,3,9,1,pickup,,,12,
          o,b,1,5,,,1,kayak,Void,4,80,2026-08-02
    expect:
      format: csv
      rows: |
        item_key,parent_offering_key,travel_date,guest_count,gross_sales_amount,net_sales_amount,is_parent_resolved
        o|b|1|2,o|tour,2026-08-01,0,0,0,true
        o|b|1|1,o|tour,2026-08-01,2,100,100,true
        o|b|2|1,o|tour,2026-08-01,0,30,30,true
        o|b|3|1,o|pickup,,0,12,12,false
        o|b|~kayak|1,o|kayak,2026-08-02,0,80,0,true

  - name: the_ledger_entry_gives_the_direction_and_only_real_payments_settle
    model: fct_transactions
    given:
      - input: source('ops', 'package_files')
        rows: []
      - input: ref('int_statuses')
        rows:
          - {organization_id: o, applies_to: transaction, status: ok, meaning: completed}
          - {organization_id: o, applies_to: transaction, status: wait, meaning: pending}
      - input: ref('int_payment_methods')
        rows: [{organization_id: o, method: later, method_type: pay_later}]
      - input: ref('int_ledger_entries')
        rows:
          - {organization_id: o, ledger_entry: credit, direction: in}
          - {organization_id: o, ledger_entry: debit, direction: out}
      - input: ref('int_bookings')
        rows: [{organization_id: o, booking_id: b, booking_key: o|b, time_zone: UTC, known_currency_code: CAD, _load_id: 1}]
      - input: ref('booking_transactions')
        format: csv
        rows: |
          organization_id,booking_id,_load_id,transaction_id,ledger_entry,transaction_status,transaction_method_name,amount,currency_code,processed_amount,processed_currency_code
          o,b,1,paid,Credit,ok,card,100,CAD,,
          o,b,1,refund,debit,ok,card,30,CAD,,
          o,b,1,signed,debit,ok,card,-20,CAD,,
          o,b,1,pending,credit,wait,card,5,CAD,,
          o,b,1,promise,credit,ok,Later,6,CAD,,
          o,b,1,abroad,credit,ok,card,10,USD,13.5,CAD
          o,b,1,stranded,credit,ok,card,10,USD,,
    expect:
      format: csv
      rows: |
        transaction_id,signed_amount,settled_amount
        paid,100,100
        refund,-30,-30
        signed,-20,-20
        pending,5,0
        promise,6,0
        abroad,10,13.5
        stranded,10,

  - name: averages_are_exact_and_currencies_stay_apart
    model: daily_sales
    given:
      - input: ref('fct_bookings')
        format: csv
        rows: |
          organization_id,currency_code,booked_date,is_cancelled,subtotal_amount
          o,CAD,2026-08-01,false,50
          o,CAD,2026-08-01,false,150
          o,CAD,2026-08-01,false,0
          o,CAD,2026-08-01,true,25
          o,USD,2026-08-01,false,999999999999.99
    expect:
      format: csv
      rows: |
        currency_code,booking_count,net_sales_amount,kept_on_cancelled_amount,average_booking_amount
        CAD,4,225,25,66.6667
        USD,1,999999999999.99,0,999999999999.99

  - name: pace_reads_the_books_days_before_travel_beside_last_year
    model: booking_pace
    overrides:
      vars: {pace_days: [7, 30]}
    given:
      - input: ref('dim_organizations')
        rows: [{organization_id: o, last_loaded_date: 2026-07-29}]
      - input: ref('unobserved_periods')
        rows: [{organization_id: o, first_date: 0001-01-01, last_date: 2026-07-10}]
      - input: ref('booking_pickup')
        format: csv
        rows: |
          organization_id,currency_code,travel_date,pickup_date,guest_count
          o,CAD,2026-08-01,2026-07-02,4
          o,CAD,2026-08-01,2026-07-20,3
          o,CAD,2026-08-01,2026-07-28,-2
          o,CAD,2025-08-02,2025-07-26,9
    expect:
      format: csv
      rows: |
        travel_date,days_before,guest_count,last_year_guest_count,is_estimated,is_latest
        2026-08-01,30,4,0,true,false
        2026-08-01,7,7,9,false,false
        2026-08-01,3,5,9,false,true
        2025-08-02,30,0,0,true,false
        2025-08-02,7,9,0,true,false
        2027-07-31,367,0,0,false,true

  - name: a_customer_repeats_from_their_second_standing_booking
    model: repeat_customers
    given:
      - input: ref('fct_bookings')
        format: csv
        rows: |
          organization_id,customer_key,booked_date,is_cancelled
          o,o|1,2025-01-01,false
          o,o|1,2026-01-01,false
          o,o|2,2025-01-01,true
          o,o|2,2026-01-01,false
          o,o|3,2026-01-01,false
          o,o|3,2026-02-01,false
          o,o|,2026-01-01,false
    expect:
      rows:
        - {booked_year: 2025, customer_count: 1, repeat_customer_count: 0, repeat_rate: 0}
        - {booked_year: 2026, customer_count: 3, repeat_customer_count: 2, repeat_rate: 0.6667}

  - name: a_cancelled_historical_booking_earns_its_total_less_its_balance
    model: int_historical_bookings
    given:
      - {input: ref('bookings'), rows: []}
      - input: ref('int_time_zones')
        rows: [{organization_id: o}]
      - input: ref('int_statuses')
        rows:
          - {organization_id: o, applies_to: booking, status: expired, meaning: unsold}
          - {organization_id: o, applies_to: booking, status: cancelled, meaning: cancelled}
      - input: ref('input_historical_bookings')
        format: csv
        rows: |
          organization_id,booking_id,booking_status,subtotal_amount,tax_amount,total_amount,balance_due_amount
          o,lapsed,Expired,100,5,105,0
          o,fee,Cancelled,20,1,21,0
          o,deposit,Cancelled,100,5,105,63
          o,owing,Confirmed,100,5,105,63
    expect:
      format: csv
      rows: |
        booking_id,is_cancelled,subtotal_amount,tax_amount,total_amount
        lapsed,true,0,0,0
        fee,true,20,1,21
        deposit,true,40,2,42
        owing,false,100,5,105
