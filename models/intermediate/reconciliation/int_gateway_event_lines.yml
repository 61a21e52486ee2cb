models:
  - name: int_gateway_event_lines
    description: >
      One row per gateway line that events imply and span of loads, whether or not a settlement has replaced it.
    columns:
      - {name: item_key, description: '{{ doc("reconciled_item_key") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: gateway, description: The gateway.}
      - {name: line_type, description: "`charge`, `refund`, `dispute`, `fee`, `payout` or `other`."}
      - {name: source_id, description: "The charge, refund, dispute or payout. Null for a refund known only from a running total."}
      - {name: transaction_id, description: "Its line in the settlement, if an event says."}
      - {name: payment_intent_id, description: Stripe's payment intent.}
      - {name: created_at, description: When it happened.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: gross_amount, description: Money in is positive.}
      - {name: fee_amount, description: "What the gateway keeps, or 0 if no event says."}
      - {name: narrative, description: "The object's text, followed by that of its payment.", config: {tags: [personal]}}
      - {name: payout_date, description: The day on which a payout is due at the bank.}
      - {name: payout_reference, description: The bank's reference for the payout.}
      - {name: _run_id, description: The import that brought the event.}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}

unit_tests:
  - name: an_events_fee_is_not_repeated_on_the_refund_or_the_won_dispute_that_it_implies
    model: int_gateway_event_lines
    given:
      - input: ref('int_gateway_words')
        format: csv
        rows: |
          organization_id,word_list,word,meaning
          o,event_object,charge,charge
          o,event_object,dispute,dispute
          o,charge_status,succeeded,counts
          o,dispute_status,won,won
      - input: ref('input_gateway_events')
        format: csv
        rows: |
          organization_id,gateway,is_counted,object_type,object_id,object_status,amount,fee_amount,refunded_amount,_load_id
          o,stripe,true,charge,ch,succeeded,100,3,40,1
          o,stripe,true,dispute,du,won,60,15,,1
    expect:
      format: csv
      rows: |
        line_type,gross_amount,fee_amount
        charge,100,3
        refund,-40,0
        dispute,-60,15
        dispute,60,0
