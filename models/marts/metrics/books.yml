# A money metric is null where its rows have several currencies, so group it by `currency`. The metrics whose names
# start with `part_` are its steps.
semantic_models:
  - name: journal
    model: ref('journal_lines')
    defaults: {agg_time_dimension: posting_date}
    primary_entity: journal_line
    entities:
      - {name: organization, type: foreign, expr: organization_id}
      - {name: currency, type: foreign, expr: home_currency_code}
    dimensions:
      - {name: posting_date, type: time, type_params: {time_granularity: day}}
      - {name: account_code, type: categorical}
      - {name: account_role, type: categorical}
      - {name: entry_type, type: categorical}
    measures:
      - {name: part_home_currencies, agg: count_distinct, expr: "coalesce(home_currency_code, '')", create_metric: true}
      - {name: part_lines_with_no_rate, agg: sum_boolean, expr: home_debit_amount is null, create_metric: true}
      - {name: part_debits, agg: sum, expr: home_debit_amount, create_metric: true}
      - {name: part_credits, agg: sum, expr: home_credit_amount, create_metric: true}

  - name: balances_due
    model: ref('balances_due')
    defaults: {agg_time_dimension: booked_date}
    entities:
      - {name: balance, type: primary, expr: booking_key}
      - {name: organization, type: foreign, expr: organization_id}
      - {name: currency, type: foreign, expr: currency_code}
    dimensions:
      - {name: booked_date, type: time, type_params: {time_granularity: day}}
      - {name: age_band, type: categorical}
    measures:
      - {name: part_receivable_currencies, agg: count_distinct, expr: "coalesce(currency_code, '')", create_metric: true}
      - {name: part_receivables, agg: sum, expr: balance_due_amount, create_metric: true}

  - name: deferred_revenue
    model: ref('deferred_revenue')
    defaults: {agg_time_dimension: posting_month}
    primary_entity: deferral
    entities:
      - {name: organization, type: foreign, expr: organization_id}
      - {name: currency, type: foreign, expr: currency_code}
    dimensions:
      - {name: posting_month, type: time, type_params: {time_granularity: month}}
    measures:
      - {name: part_deferred_currencies, agg: count_distinct, expr: "coalesce(currency_code, '')", create_metric: true}
      - name: part_deferred_revenue
        agg: sum
        expr: closing_amount
        create_metric: true
        non_additive_dimension: {name: posting_month, window_choice: max, window_groupings: [organization]}

metrics:
  - name: debits
    label: Debits
    description: Debits in the home currency, on the day of posting. Null while a rate is missing.
    type: derived
    type_params:
      expr: case when part_home_currencies = 1 and part_lines_with_no_rate = 0 then part_debits end
      metrics: [part_debits, part_home_currencies, part_lines_with_no_rate]

  - name: credits
    label: Credits
    description: Credits in the home currency, on the day of posting. Null while a rate is missing.
    type: derived
    type_params:
      expr: case when part_home_currencies = 1 and part_lines_with_no_rate = 0 then part_credits end
      metrics: [part_credits, part_home_currencies, part_lines_with_no_rate]

  - name: revenue
    label: Revenue
    description: What the bookings earned in the books, in the home currency. Null while a rate is missing.
    type: derived
    filter: "{{ Dimension('journal_line__account_role') }} = 'revenue'"
    type_params:
      expr: credits - debits
      metrics: [credits, debits]

  - name: receivables
    label: Receivables
    description: What is owed at the last load, less what customers are owed, on the day of booking.
    type: derived
    type_params:
      expr: case when part_receivable_currencies = 1 then part_receivables end
      metrics: [part_receivables, part_receivable_currencies]

  - name: deferred_revenue
    label: Deferred revenue
    description: What was sold and not yet travelled, at the end of each organization's last month in view.
    type: derived
    type_params:
      expr: case when part_deferred_currencies = 1 then part_deferred_revenue end
      metrics: [part_deferred_revenue, part_deferred_currencies]
