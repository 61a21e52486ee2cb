models:
  - name: int_item_words
    description: One row per line, record or booking, word by which it can be matched, and span of loads.
    columns:
      - {name: item_key, description: "The key of the line, record or booking."}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: is_line, description: It is a bank or gateway line.}
      - {name: word_type, description: "`reference` or `customer`. A booking's own reference is `booking` or `guest`."}
      - name: word
        description: "A reference or a word of a line's text, in capitals and digits only, or a customer's ID."
        config: {tags: [personal]}
      - {name: guest_id, description: "In a `guest` row, the ID of a customer on the booking."}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}

unit_tests:
  - name: references_are_read_in_any_spelling_and_years_and_short_ids_are_not
    model: int_item_words
    overrides: {macros: {has_imported: "true"}}
    given:
      - {input: "source('ops', 'import_runs')", rows: []}
      - input: ref('int_booking_versions')
        rows: [{booking_key: booking, organization_id: o, booking_id: "12345", booking_reference: bk-1, _load_id: 3}]
      - input: ref('stg_booking_items')
        rows: [{organization_id: o, booking_id: "12345", customer_id: guest, _load_id: 3}]
      - input: ref('int_settlement_items')
        format: csv
        rows: |
          item_key,organization_id,item_type,is_line,route,narrative,payer_ids,item_reference,other_reference,booking_id,from_load,to_load
          line,o,bank line,true,bank,"inv-ab-1234, 2026, 77",7|8,,,,1,9
          short,o,payment,false,bank,,,A-1,12345,1234,1,9
          long,o,payment,false,bank,,,a-100200,123456,12345,1,9
    expect:
      format: csv
      rows: |
        item_key,word_type,word,from_load
        line,reference,INVAB1234,1
        line,reference,1234,1
        line,reference,AB1234,1
        line,customer,7,1
        line,customer,8,1
        long,reference,A100200,1
        long,reference,100200,1
        long,reference,123456,1
        long,reference,12345,1
        long,customer,guest,3
        booking,booking,BK1,3
        booking,guest,BK1,3
