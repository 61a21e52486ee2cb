# A money metric is null where its rows have several currencies, so group it by `currency`. The metrics whose names
# start with `part_` are its steps.
semantic_models:
  - name: fct_bookings
    model: ref('fct_bookings')
    defaults: {agg_time_dimension: booked_date}
    entities:
      - {name: booking, type: primary, expr: booking_key}
      - {name: organization, type: foreign, expr: organization_id}
      - {name: currency, type: foreign, expr: currency_code}
      - {name: channel, type: foreign, expr: channel_key}
      - {name: portal, type: foreign, expr: portal_key}
    dimensions:
      - {name: booked_date, type: time, type_params: {time_granularity: day}}
      - {name: travel_date, type: time, type_params: {time_granularity: day}}
      - {name: cancelled_date, type: time, type_params: {time_granularity: day}}
      - {name: booking_status, type: categorical}
      - {name: is_cancelled, type: categorical}
      - {name: is_resold, type: categorical}
      - {name: is_historical, type: categorical}
    measures:
      - {name: booking_count, agg: sum, expr: 1}
      - {name: booking_count_by_travel, agg: sum, expr: 1, agg_time_dimension: travel_date}
      - {name: cancelled_count, agg: sum_boolean, expr: is_cancelled}
      - {name: cancelled_count_by_cancellation, agg: sum_boolean, expr: is_cancelled, agg_time_dimension: cancelled_date}
      - {name: lead_days, agg: median, expr: case when not is_cancelled then lead_days end}
      - {name: part_booking_currencies, agg: count_distinct, expr: "coalesce(currency_code, '')", create_metric: true}
      - {name: part_booked_total, agg: sum, expr: total_amount, create_metric: true}
      - {name: part_balance_due, agg: sum, expr: balance_due_amount, create_metric: true}
      - {name: part_standing_subtotal, agg: sum, expr: case when not is_cancelled then subtotal_amount end, create_metric: true}
      - {name: part_standing_count, agg: count, expr: case when not is_cancelled then subtotal_amount end, create_metric: true}

  - name: fct_booking_taxes
    model: ref('fct_booking_taxes')
    defaults: {agg_time_dimension: booked_date}
    entities:
      - {name: booking_tax, type: primary, expr: tax_key}
      - {name: organization, type: foreign, expr: organization_id}
      - {name: currency, type: foreign, expr: currency_code}
      - {name: booking, type: foreign, expr: booking_key}
    dimensions:
      - {name: booked_date, type: time, type_params: {time_granularity: day}}
      - {name: tax_name, type: categorical}
    measures:
      - {name: part_tax_currencies, agg: count_distinct, expr: "coalesce(currency_code, '')", create_metric: true}
      - {name: part_tax, agg: sum, expr: tax_amount, create_metric: true}

metrics:
  - name: bookings_made
    label: Bookings
    description: Bookings made, cancelled ones included.
    type: simple
    type_params: {measure: booking_count}

  - name: bookings_by_travel_date
    label: Bookings by travel date
    description: Bookings, on their first day of travel.
    type: simple
    type_params: {measure: booking_count_by_travel}

  - name: cancelled_bookings
    label: Cancelled bookings
    description: Bookings that were later cancelled, on the day of booking.
    type: simple
    type_params: {measure: cancelled_count}

  - name: cancellations_by_cancelled_date
    label: Cancellations by cancelled date
    description: Cancelled bookings, on the day of cancellation.
    type: simple
    type_params: {measure: cancelled_count_by_cancellation}

  - name: cancellation_rate
    label: Cancellation rate
    description: Cancelled bookings over bookings made.
    type: ratio
    type_params: {numerator: cancelled_bookings, denominator: bookings_made}

  - name: median_lead_days
    label: Median lead days
    description: Days from booking to travel, of bookings that are not cancelled.
    type: simple
    type_params: {measure: lead_days}

  - name: booked_total
    label: Booked total
    description: Value of bookings with tax. A cancelled booking counts what it kept.
    type: derived
    type_params:
      expr: case when part_booking_currencies = 1 then part_booked_total end
      metrics: [part_booked_total, part_booking_currencies]

  - name: balance_due
    label: Balance due
    description: What is still to be paid, less what customers are owed.
    type: derived
    type_params:
      expr: case when part_booking_currencies = 1 then part_balance_due end
      metrics: [part_balance_due, part_booking_currencies]

  - name: average_booking
    label: Average booking
    description: Value before tax of a booking that is not cancelled, to four places.
    type: derived
    type_params:
      expr: cast(case when part_booking_currencies = 1 then part_standing_subtotal / nullif(part_standing_count, 0) end as decimal(18, 4))
      metrics: [part_standing_subtotal, part_standing_count, part_booking_currencies]

  - name: tax
    label: Tax
    description: Tax charged, on the day of booking.
    type: derived
    type_params:
      expr: case when part_tax_currencies = 1 then part_tax end
      metrics: [part_tax, part_tax_currencies]
