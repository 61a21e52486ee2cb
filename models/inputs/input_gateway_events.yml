# Generated from loader/landing/catalog/gateway-events.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_gateway_events
    description: A payment gateway's webhook events about payments, refunds, disputes and payouts.
    columns:
    - {name: gateway, description: '`stripe` or `razorpay`.'}
    - {name: event_id, description: The gateway's ID of the event.}
    - {name: event_type, description: Such as `charge.refunded`.}
    - {name: event_at, description: When the gateway raised it.}
    - {name: is_live, description: False in test mode.}
    - {name: is_counted, description: 'Whether it reaches the books. If empty, only a live one does.'}
    - {name: object_type, description: 'The gateway''s word for the object that the event is about, such as `charge`.'}
    - {name: object_id, description: The object's ID.}
    - {name: object_status, description: 'The object''s status at the time. A charge that is only authorized, and its refund,
        are `uncaptured`.'}
    - {name: charge_id, description: The payment that it belongs to.}
    - {name: payment_intent_id, description: Stripe's payment intent.}
    - {name: transaction_id, description: 'Its line in the gateway''s settlement, if the event says.'}
    - {name: created_at, description: When the object was made.}
    - {name: currency_code, description: The currency of its amounts.}
    - {name: amount, description: 'The object''s amount. For a Razorpay dispute, what has been deducted.'}
    - {name: fee_amount, description: 'What the gateway keeps, if the event says.'}
    - {name: refunded_amount, description: 'In `charge.refunded`, all that has been refunded so far.'}
    - {name: refunded_before_amount, description: 'What had been refunded before this refund, if the event says.'}
    - name: narrative
      description: Its description and metadata, less any email address.
      config:
        tags: [personal]
    - {name: payout_date, description: The day on which a payout is due at the bank.}
    - {name: payout_reference, description: The bank's reference for it.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_gateway_events
  description: A payment gateway's webhook events about payments, refunds, disputes and payouts. One row per accepted row
    of each committed run, including reversed runs.
  config: {schema: inputs, alias: gateway_events}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: gateway, data_type: string, description: '`stripe` or `razorpay`.'}
  - {name: event_id, data_type: string, description: The gateway's ID of the event.}
  - {name: event_type, data_type: string, description: Such as `charge.refunded`.}
  - {name: event_at, data_type: timestamptz, description: When the gateway raised it.}
  - {name: is_live, data_type: boolean, description: False in test mode.}
  - {name: is_counted, data_type: boolean, description: 'Whether it reaches the books. If empty, only a live one does.'}
  - {name: object_type, data_type: string, description: 'The gateway''s word for the object that the event is about, such
      as `charge`.'}
  - {name: object_id, data_type: string, description: The object's ID.}
  - {name: object_status, data_type: string, description: 'The object''s status at the time. A charge that is only authorized,
      and its refund, are `uncaptured`.'}
  - {name: charge_id, data_type: string, description: The payment that it belongs to.}
  - {name: payment_intent_id, data_type: string, description: Stripe's payment intent.}
  - {name: transaction_id, data_type: string, description: 'Its line in the gateway''s settlement, if the event says.'}
  - {name: created_at, data_type: timestamptz, description: When the object was made.}
  - {name: currency_code, data_type: string, description: The currency of its amounts.}
  - {name: amount, data_type: 'decimal(18, 4)', description: 'The object''s amount. For a Razorpay dispute, what has been
      deducted.'}
  - {name: fee_amount, data_type: 'decimal(18, 4)', description: 'What the gateway keeps, if the event says.'}
  - {name: refunded_amount, data_type: 'decimal(18, 4)', description: 'In `charge.refunded`, all that has been refunded so
      far.'}
  - {name: refunded_before_amount, data_type: 'decimal(18, 4)', description: 'What had been refunded before this refund, if
      the event says.'}
  - name: narrative
    data_type: string
    description: Its description and metadata, less any email address.
    config:
      tags: [personal]
  - {name: payout_date, data_type: date, description: The day on which a payout is due at the bank.}
  - {name: payout_reference, data_type: string, description: The bank's reference for it.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
  - {name: _reversed_load_id, description: 'The load that reversed its run, if any.'}
