models:
  - name: booking_pace
    description: >
      What was on the books some days before travel, against the same point 364 days earlier (the same
      weekday). One row per organization, currency, travel date and `days_before`: each value of the dbt variable
      `pace_days` that has been reached, and the last loaded day.
    config:
      meta:
        power_bi:
          measures:
            - name: On the books
              description: Net sales for travel that is still ahead, on the day of travel.
              dax: CALCULATE(SUM(booking_pace[net_sales_amount]), KEEPFILTERS(booking_pace[is_latest] = TRUE()))
              currency: currency_code
            - name: On the books last year
              description: The same as it stood 364 days earlier, for travel 364 days earlier.
              dax: CALCULATE(SUM(booking_pace[last_year_net_sales_amount]), KEEPFILTERS(booking_pace[is_latest] = TRUE()))
              currency: currency_code
    columns:
      - name: organization_id
        data_type: string
        description: '{{ doc("organization_id") }}'
        config: {meta: {references: dim_organizations.organization_id}}
      - name: currency_code
        data_type: string
        description: '{{ doc("currency_code") }}'
        config: {meta: {power_bi: {currency: true}}}
      - name: travel_date
        data_type: date
        description: Local day of travel.
        config: {meta: {references: dim_dates.date_day}}
      - {name: days_before, data_type: integer, description: Days from the snapshot to travel.}
      - {name: snapshot_date, data_type: date, description: The day at whose end the books are read.}
      - name: is_latest
        data_type: boolean
        description: "The snapshot is the last loaded day: this is what is on the books now."
      - {name: guest_count, data_type: bigint, description: Guests on the books.}
      - {name: net_sales_amount, data_type: "decimal(18, 4)", description: Sales before tax on the books.}
      - name: is_estimated
        data_type: boolean
        description: "The snapshot predates a bootstrap, so it is inferred from later values."
      - {name: last_year_guest_count, data_type: bigint, description: Guests on the books at the same point last year.}
      - name: last_year_net_sales_amount
        data_type: decimal(18, 4)
        description: Sales before tax on the books at the same point last year.
      - {name: is_last_year_estimated, data_type: boolean, description: Last year's snapshot predates a bootstrap.}
