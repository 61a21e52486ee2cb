models:
  - name: int_gateway_event_lines
    description: >
      One row per gateway line that events imply and range of loads, whether or not a settlement has replaced it.
    columns:
      - name: item_key
        description: The item's key, which starts with its organization and its type.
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
      - {name: from_load, description: The first load at which the row is valid.}
      - {name: to_load, description: "The first load at which it is no longer valid, or 2147483647."}
