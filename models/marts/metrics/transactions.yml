# A money metric is null where its rows have several currencies, so group it by `currency`. The metrics whose names
# start with `part_` are its steps.
semantic_models:
  - name: fct_transactions
    model: ref('fct_transactions')
    defaults: {agg_time_dimension: occurred_date}
    entities:
      - {name: transaction, type: primary, expr: transaction_key}
      - {name: organization, type: foreign, expr: organization_id}
      - {name: currency, type: foreign, expr: booking_currency_code}
      - {name: booking, type: foreign, expr: booking_key}
    dimensions:
      - {name: occurred_date, type: time, type_params: {time_granularity: day}}
      - {name: method_name, type: categorical}
      - {name: method_type, type: categorical}
      - {name: status_meaning, type: categorical}
    measures:
      - {name: transaction_count, agg: sum, expr: 1}
      - {name: part_settled_currencies, agg: count_distinct, expr: "coalesce(booking_currency_code, '')", create_metric: true}
      - {name: part_settled, agg: sum, expr: settled_amount, create_metric: true}

  # Commission is in the transaction's own currency, which can differ from the booking's.
  - name: commissioned_transactions
    model: ref('fct_transactions')
    defaults: {agg_time_dimension: occurred_date}
    entities:
      - {name: resale, type: primary, expr: transaction_key}
      - {name: organization, type: foreign, expr: organization_id}
      - {name: currency, type: foreign, expr: currency_code}
      - {name: booking, type: foreign, expr: booking_key}
    dimensions:
      - {name: occurred_date, type: time, type_params: {time_granularity: day}}
      - {name: reseller_key, type: categorical}
    measures:
      - {name: part_commission_currencies, agg: count_distinct, expr: "coalesce(currency_code, '')", create_metric: true}
      - {name: part_commission, agg: sum, expr: commission_amount, create_metric: true}

metrics:
  - name: transactions
    label: Transactions
    description: Transactions of any status.
    type: simple
    type_params: {measure: transaction_count}

  - name: settled
    label: Settled
    description: What completed transactions settled, net of refunds, in the booking's currency.
    type: derived
    type_params:
      expr: case when part_settled_currencies = 1 then part_settled end
      metrics: [part_settled, part_settled_currencies]

  - name: commission
    label: Commission
    description: Resellers' rate amounts, net of refunds, in the transaction's currency.
    type: derived
    type_params:
      expr: case when part_commission_currencies = 1 then part_commission end
      metrics: [part_commission, part_commission_currencies]
