models:
  - name: int_item_versions
    description: Lines with their guests and sales. One row per sold line or option in each version of a booking.
    columns:
      - name: item_key
        description: "The booking's key, the line's ID (or its offering, for a legacy line), and its count among rows of that ID."
      - {name: booking_key, description: '{{ doc("booking_key") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: booking_id, description: Zaui's ID of the booking.}
      - name: line_item_id
        description: "Zaui's ID of the line. Null on legacy lines, and it can repeat."
      - {name: offering_id, description: "What was sold, as `type:id`."}
      - name: parent_offering_id
        description: "The offering of an option's parent line, or else its own."
      - {name: channel_id, description: The channel that made the sale.}
      - {name: created_date, description: "Local day on which the line was created, or else booked."}
      - {name: travel_date, description: Local day of travel.}
      - name: cancelled_date
        description: "Local day on which the line, or else its booking, was cancelled."
      - name: is_cancelled
        description: '{{ doc("is_line_cancelled") }}'
      - {name: is_option, description: It belongs to a parent line.}
      - {name: gross_guest_count, description: Guests before cancellation.}
      - {name: guest_count, description: '{{ doc("guest_count") }}'}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - name: gross_sales_amount
        description: "Value of sold lines before tax, cancelled ones included."
      - {name: net_sales_amount, description: '{{ doc("net_sales_amount") }}'}
      - {name: is_booking_cancelled, description: This version of the booking is cancelled.}
      - {name: booking_currency_code, description: "The booking's currency or, if Zaui sent none, the organization's."}
      - {name: _load_id, description: The load that brought this version of the booking.}

unit_tests:
  - name: a_line_earns_its_amount_unless_its_booking_is_cancelled
    model: int_item_versions
    given:
      - {input: "source('ops', 'package_files')", rows: []}
      - {input: ref('int_statuses'), rows: []}
      - input: ref('int_booking_versions')
        format: csv
        rows: |
          organization_id,booking_id,booking_key,_load_id,time_zone,known_currency_code,is_cancelled,is_unsold,subtotal_amount,tax_amount,sale_amount
          o,mixed,mixed,1,UTC,CAD,false,false,170,5,175
          o,short,short,1,UTC,CAD,false,false,100,7,107
          o,fee,fee,1,UTC,CAD,true,false,20,0,20
          o,off,off,1,UTC,CAD,true,false,0,0,0
          o,unsold,unsold,1,UTC,CAD,true,true,0,0,0
      - input: ref('stg_booking_items')
        format: csv
        rows: |
          organization_id,booking_id,_load_id,_row,line_item_id,offering_id,subtotal_amount,currency_code,travel_date
          o,mixed,1,1,1,activity:1,100,,2026-08-15
          o,mixed,1,2,2,gift_certificate:1,50,,
          o,mixed,1,3,3,hat,20,,
          o,short,1,4,1,hat,90,CAD,
          o,short,1,5,2,hat,10,USD,
          o,fee,1,6,1,activity:1,20,,2026-08-15
          o,off,1,7,1,activity:1,60,,2026-08-15
          o,unsold,1,8,1,activity:1,40,,2026-08-15
          o,unsold,1,9,2,rebate,-40,,
    expect:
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
