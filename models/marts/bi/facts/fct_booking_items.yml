models:
  - name: fct_booking_items
    description: >
      One row per row of a booking's current items: sold lines, options and guest details. Cancelled lines
      are here; removed ones are in `removed_items`. The net and count columns can be added up as they
      are.
    config:
      meta:
        primary_key: [item_key]
        power_bi:
          measures:
            - name: Net sales
              description: Value before tax of lines that are not cancelled, and what cancelled bookings kept.
              dax: SUM(fct_booking_items[net_sales_amount])
              currency: currency_code
            - name: Net sales by travel date
              description: Net sales, on the day of travel.
              dax: "[Net sales]"
              by: travel_date
              format: "#,##0.00"
            - name: Net sales with options
              description: Net sales, with each option under the offering of its parent line.
              dax: "[Net sales]"
              by: parent_offering_key
              format: "#,##0.00"
            - name: Net sales last year
              description: Net sales booked on the same days a year earlier.
              dax: CALCULATE([Net sales], SAMEPERIODLASTYEAR(dim_dates[date_day]))
              format: "#,##0.00"
            - name: Option sales
              description: Net sales of options.
              dax: CALCULATE([Net sales], KEEPFILTERS(fct_booking_items[is_option] = TRUE()))
              currency: currency_code
            - name: Cancelled sales
              description: Value before tax of cancelled lines, less what was kept.
              dax: CALCULATE(SUM(fct_booking_items[gross_sales_amount]) - SUM(fct_booking_items[net_sales_amount]), KEEPFILTERS(fct_booking_items[is_cancelled] = TRUE()))
              currency: currency_code
            - name: Cancelled sales by cancelled date
              description: Cancelled sales, on the day of cancellation.
              dax: "[Cancelled sales]"
              by: cancelled_date
              format: "#,##0.00"
            - name: Guests
              description: Guests on lines that are not cancelled.
              dax: SUM(fct_booking_items[guest_count])
            - name: Guests by travel date
              description: Guests, on the day of travel.
              dax: "[Guests]"
              by: travel_date
            - name: Sales per guest
              description: Net sales over guests.
              dax: DIVIDE([Net sales], [Guests])
              currency: currency_code
    data_tests:
      - ties_to:
          name: fct_booking_items_ties_to_core
          config: {where: not is_historical}
          arguments:
            to: ref('booking_items')
            sums: {sent_subtotal_amount: subtotal_amount}
    columns:
      - name: item_key
        data_type: string
        description: "The booking's key, the line's ID (or its offering, for a legacy line), and its count among rows of that ID."
      - name: booking_key
        data_type: string
        description: '{{ doc("booking_key") }}'
        config: {meta: {references: fct_bookings.booking_key, power_bi: {relationship: inactive}}}
      - name: organization_id
        data_type: string
        description: '{{ doc("organization_id") }}'
        config: {meta: {references: dim_organizations.organization_id}}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - name: line_item_id
        data_type: string
        description: "Zaui's ID of the line. Null on legacy lines, and it can repeat."
      - {name: parent_line_item_id, data_type: string, description: The line that this option belongs to.}
      - name: customer_key
        data_type: string
        description: "Key of `dim_customers`."
        config: {meta: {references: dim_customers.customer_key}}
      - name: offering_key
        data_type: string
        description: "Key of `dim_offerings`."
        config: {meta: {references: dim_offerings.offering_key}}
      - name: parent_offering_key
        data_type: string
        description: "The offering of an option's parent line, or else its own. Key of `dim_offerings`."
        config: {meta: {references: dim_offerings.offering_key, power_bi: {relationship: inactive}}}
      - name: price_code_key
        data_type: string
        description: "Key of `dim_price_codes`."
        config: {meta: {references: dim_price_codes.price_code_key}}
      - name: channel_key
        data_type: string
        description: "Key of `dim_channels`."
        config: {meta: {references: dim_channels.channel_key}}
      - name: portal_key
        data_type: string
        description: "Key of `dim_portals`."
        config: {meta: {references: dim_portals.portal_key}}
      - name: agent_key
        data_type: string
        description: "The commissioned agent, as a key of `dim_agents`."
        config: {meta: {references: dim_agents.agent_key}}
      - name: booked_date
        data_type: date
        description: Local day on which the booking was made.
        config: {meta: {references: dim_dates.date_day}}
      - name: travel_date
        data_type: date
        description: Local day of travel. An option takes its parent line's.
        config: {meta: {references: dim_dates.date_day, power_bi: {relationship: inactive}}}
      - name: cancelled_date
        data_type: date
        description: Local day on which it was cancelled.
        config: {meta: {references: dim_dates.date_day, power_bi: {relationship: inactive}}}
      - {name: item_status, data_type: string, description: "Status of the line, such as `cancelled`."}
      - {name: is_status_mapped, data_type: boolean, description: "The `statuses` seed knows its status."}
      - name: is_cancelled
        data_type: boolean
        description: '{{ doc("is_line_cancelled") }}'
      - {name: is_option, data_type: boolean, description: It belongs to a parent line.}
      - name: is_parent_resolved
        data_type: boolean
        description: False for an option whose parent line is not in the booking.
      - name: is_guest_detail
        data_type: boolean
        description: "It only links a further guest to a line, and adds no sales or guests."
      - {name: is_internet_booked, data_type: boolean, description: The sale came through the internet booking flow.}
      - {name: unit_count, data_type: integer, description: Units sold and not cancelled.}
      - {name: guest_count, data_type: bigint, description: '{{ doc("guest_count") }}'}
      - name: currency_code
        data_type: string
        description: '{{ doc("currency_code") }}'
        config: {meta: {power_bi: {currency: true}}}
      - name: sent_subtotal_amount
        data_type: decimal(18, 4)
        description: "The subtotal as Zaui sent it, also on cancelled and guest-detail rows. Do not add it up."
      - name: gross_sales_amount
        data_type: decimal(18, 4)
        description: "Value of sold lines before tax, cancelled ones included."
      - {name: net_sales_amount, data_type: "decimal(18, 4)", description: '{{ doc("net_sales_amount") }}'}
      - {name: net_tax_amount, data_type: "decimal(18, 4)", description: The tax on its net sales.}
      - {name: _row, data_type: integer, description: '{{ doc("file_row") }}'}
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
      - {name: is_historical, data_type: boolean, description: '{{ doc("is_historical") }}'}
      - {name: senior_count, data_type: integer, description: Seniors among its guests. Null if historical.}
      - {name: adult_count, data_type: integer, description: Adults among its guests. Null if historical.}
      - {name: student_count, data_type: integer, description: Students among its guests. Null if historical.}
      - {name: child_count, data_type: integer, description: Children among its guests. Null if historical.}
      - {name: infant_count, data_type: integer, description: Infants among its guests. Null if historical.}
      - {name: gross_guest_count, data_type: bigint, description: Its guests before any cancellation.}
      - {name: travel_time, data_type: time, description: '{{ doc("travel_time") }}'}
      - {name: service_start_at, data_type: timestamptz, description: When the service starts.}
      - name: package_id
        data_type: string
        description: The Zaui product package that the line was sold in. It is not a nightly export package.
      - name: customer_sequence
        data_type: integer
        description: "1 for the purchaser or lead customer, and 2 and above for further guests."
      - name: sent_quantity
        data_type: integer
        description: "The quantity as Zaui sent it, also on cancelled and guest-detail rows."
      - name: sent_tax_amount
        data_type: decimal(18, 4)
        description: "The tax as Zaui sent it, also on those rows. Do not add it up."
      - {name: created_at, data_type: timestamptz, description: When the line was created in Zaui.}
      - {name: cancelled_at, data_type: timestamptz, description: "When the line was cancelled, if Zaui says so."}
      - {name: modified_at, data_type: timestamptz, description: When Zaui last changed the line.}
