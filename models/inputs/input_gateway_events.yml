# Generated from loader/landing/catalog/gateway-events.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_gateway_events
    description: A payment gateway's webhook events about payments, refunds, disputes and payouts.
    columns:
    - &id001
      name: gateway
      description: '`stripe` or `razorpay`.'
    - &id002
      name: event_id
      description: The gateway's ID of the event.
    - &id003
      name: event_type
      description: Such as `charge.refunded`.
    - &id004
      name: event_at
      description: When the gateway raised it.
    - &id005
      name: is_live
      description: False in test mode.
    - &id006
      name: is_counted
      description: Whether it reaches the books. If empty, only a live one does.
    - &id007
      name: object_type
      description: The gateway's word for the object that the event is about, such as `charge`.
    - &id008
      name: object_id
      description: The object's ID.
    - &id009
      name: object_status
      description: The object's status at the time. A charge that is only authorized, and its refund, are `uncaptured`.
    - &id010
      name: charge_id
      description: The payment that it belongs to.
    - &id011
      name: payment_intent_id
      description: Stripe's payment intent.
    - &id012
      name: transaction_id
      description: Its line in the gateway's settlement, if the event says.
    - &id013
      name: created_at
      description: When the object was made.
    - &id014
      name: currency_code
      description: The currency of its amounts.
    - &id015
      name: amount
      description: The object's amount. For a Razorpay dispute, what has been deducted.
    - &id016
      name: fee_amount
      description: What the gateway keeps, if the event says.
    - &id017
      name: refunded_amount
      description: In `charge.refunded`, all that has been refunded so far.
    - &id018
      name: refunded_before_amount
      description: What had been refunded before this refund, if the event says.
    - &id019
      name: narrative
      description: Its description and metadata, less any email address.
      config:
        tags:
        - personal
    - &id020
      name: payout_date
      description: The day on which a payout is due at the bank.
    - &id021
      name: payout_reference
      description: The bank's reference for it.
    - name: _run_id
      description: The import that brought the row. See `ops.import_runs`.
    - name: _row
      description: The row's place in its file.
    - name: _line
      description: The line of the file on which it starts.
    - name: _is_accepted
      description: False if the row is quarantined.
    - name: _cells
      description: The row as it was sent, before any value was normalized.
models:
- name: input_gateway_events
  description: A payment gateway's webhook events about payments, refunds, disputes and payouts. One row per accepted row
    of each committed run, including reversed runs.
  config:
    schema: inputs
    alias: gateway_events
  columns:
  - name: organization_id
    description: The organization that it was imported for.
  - *id001
  - *id002
  - *id003
  - *id004
  - *id005
  - *id006
  - *id007
  - *id008
  - *id009
  - *id010
  - *id011
  - *id012
  - *id013
  - *id014
  - *id015
  - *id016
  - *id017
  - *id018
  - *id019
  - *id020
  - *id021
  - name: _run_id
    description: The import that brought the row. See `ops.import_runs`.
  - name: _row
    description: The row's place in its file.
  - name: _line
    description: The line of the file on which it starts.
  - name: _load_id
    description: The load that committed it.
  - name: _reversed_load_id
    description: The load that reversed its run, if any.
