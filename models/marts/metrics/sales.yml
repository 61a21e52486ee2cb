# A money metric is null where its rows have several currencies, so group it by `currency`. The metrics whose names
# start with `part_` are its steps.
semantic_models:
  - name: fct_booking_items
    model: ref('fct_booking_items')
    defaults: {agg_time_dimension: booked_date}
    entities:
      - {name: item, type: primary, expr: item_key}
      - {name: organization, type: foreign, expr: organization_id}
      - {name: currency, type: foreign, expr: currency_code}
      - {name: booking, type: foreign, expr: booking_key}
      - {name: channel, type: foreign, expr: channel_key}
      - {name: portal, type: foreign, expr: portal_key}
      - {name: price_code, type: foreign, expr: price_code_key}
      - {name: offering, type: foreign, expr: offering_key}
      - {name: parent_offering, type: foreign, expr: parent_offering_key}
    dimensions:
      - {name: booked_date, type: time, type_params: {time_granularity: day}}
      - {name: travel_date, type: time, type_params: {time_granularity: day}}
      - {name: cancelled_date, type: time, type_params: {time_granularity: day}}
      - {name: travel_time, type: categorical}
      - {name: is_option, type: categorical}
      - {name: is_internet_booked, type: categorical}
    measures:
      - {name: guest_count, agg: sum, expr: guest_count}
      - {name: guest_count_by_travel, agg: sum, expr: guest_count, agg_time_dimension: travel_date}
      - {name: part_item_currencies, agg: count_distinct, expr: "coalesce(currency_code, '')", create_metric: true}
      - name: part_item_currencies_by_travel
        agg: count_distinct
        expr: "coalesce(currency_code, '')"
        agg_time_dimension: travel_date
        create_metric: true
      - name: part_item_currencies_by_cancellation
        agg: count_distinct
        expr: "coalesce(currency_code, '')"
        agg_time_dimension: cancelled_date
        create_metric: true
      - {name: part_net_sales, agg: sum, expr: net_sales_amount, create_metric: true}
      - {name: part_net_sales_by_travel, agg: sum, expr: net_sales_amount, agg_time_dimension: travel_date, create_metric: true}
      - {name: part_option_sales, agg: sum, expr: case when is_option then net_sales_amount end, create_metric: true}
      - name: part_cancelled_sales
        agg: sum
        expr: case when is_cancelled then gross_sales_amount - net_sales_amount end
        create_metric: true
      - name: part_cancelled_sales_by_cancellation
        agg: sum
        expr: case when is_cancelled then gross_sales_amount - net_sales_amount end
        agg_time_dimension: cancelled_date
        create_metric: true

  - name: booking_pace
    model: ref('booking_pace')
    defaults: {agg_time_dimension: travel_date}
    primary_entity: pace
    entities:
      - {name: organization, type: foreign, expr: organization_id}
      - {name: currency, type: foreign, expr: currency_code}
    dimensions:
      - {name: travel_date, type: time, type_params: {time_granularity: day}}
    measures:
      - {name: part_pace_currencies, agg: count_distinct, expr: "coalesce(currency_code, '')", create_metric: true}
      - {name: part_on_the_books, agg: sum, expr: case when is_latest then net_sales_amount end, create_metric: true}
      - name: part_on_the_books_last_year
        agg: sum
        expr: case when is_latest then last_year_net_sales_amount end
        create_metric: true

metrics:
  - name: net_sales
    label: Net sales
    description: Value before tax of lines that are not cancelled, and what cancelled bookings kept.
    type: derived
    type_params:
      expr: case when part_item_currencies = 1 then part_net_sales end
      metrics: [part_net_sales, part_item_currencies]

  - name: net_sales_by_travel_date
    label: Net sales by travel date
    description: Net sales, on the day of travel.
    type: derived
    type_params:
      expr: case when part_item_currencies_by_travel = 1 then part_net_sales_by_travel end
      metrics: [part_net_sales_by_travel, part_item_currencies_by_travel]

  - name: net_sales_last_year
    label: Net sales last year
    description: Net sales booked a year earlier, as they stand now. Group it by `metric_time`.
    type: derived
    type_params:
      expr: earlier
      metrics: [{name: net_sales, offset_window: 1 year, alias: earlier}]

  - name: option_sales
    label: Option sales
    description: Net sales of options.
    type: derived
    type_params:
      expr: case when part_item_currencies = 1 then part_option_sales end
      metrics: [part_option_sales, part_item_currencies]

  - name: cancelled_sales
    label: Cancelled sales
    description: Value before tax of cancelled lines, less what was kept.
    type: derived
    type_params:
      expr: case when part_item_currencies = 1 then part_cancelled_sales end
      metrics: [part_cancelled_sales, part_item_currencies]

  - name: cancelled_sales_by_cancelled_date
    label: Cancelled sales by cancelled date
    description: Cancelled sales, on the day of cancellation.
    type: derived
    type_params:
      expr: case when part_item_currencies_by_cancellation = 1 then part_cancelled_sales_by_cancellation end
      metrics: [part_cancelled_sales_by_cancellation, part_item_currencies_by_cancellation]

  - name: guests
    label: Guests
    description: Guests on lines that are not cancelled.
    type: simple
    type_params: {measure: guest_count}

  - name: guests_by_travel_date
    label: Guests by travel date
    description: Guests, on the day of travel.
    type: simple
    type_params: {measure: guest_count_by_travel}

  - name: sales_per_guest
    label: Sales per guest
    description: Net sales over guests, to four places.
    type: derived
    type_params:
      expr: cast(net_sales / nullif(guests, 0) as decimal(18, 4))
      metrics: [net_sales, guests]

  - name: on_the_books
    label: On the books
    description: Net sales for travel that is still ahead, on the day of travel.
    type: derived
    type_params:
      expr: case when part_pace_currencies = 1 then part_on_the_books end
      metrics: [part_on_the_books, part_pace_currencies]

  - name: on_the_books_last_year
    label: On the books last year
    description: The same as it stood 364 days earlier, for travel 364 days earlier.
    type: derived
    type_params:
      expr: case when part_pace_currencies = 1 then part_on_the_books_last_year end
      metrics: [part_on_the_books_last_year, part_pace_currencies]
