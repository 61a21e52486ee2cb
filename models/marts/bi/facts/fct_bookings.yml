models:
  - name: fct_bookings
    description: >
      One row per booking, as it now stands. Its amounts are the header's, except that a cancelled booking earns
      no more than was paid and not refunded. Its customer, channel and portal are those of its lead line: the
      first that is neither an option, a guest detail nor cancelled.
    config:
      meta:
        primary_key: [booking_key]
        power_bi:
          measures:
            - name: Bookings
              description: Bookings made, cancelled ones included.
              dax: COUNTROWS(fct_bookings)
            - name: Bookings by travel date
              description: Bookings, on their first day of travel.
              dax: "[Bookings]"
              by: travel_date
            - name: Cancelled bookings
              description: Bookings that were later cancelled.
              dax: CALCULATE([Bookings], KEEPFILTERS(fct_bookings[is_cancelled] = TRUE()))
            - name: Cancellations by cancelled date
              description: Cancelled bookings, on the day of cancellation.
              dax: "[Cancelled bookings]"
              by: cancelled_date
            - name: Cancellation rate
              description: Cancelled bookings over bookings made.
              dax: DIVIDE([Cancelled bookings] + 0, [Bookings])
              format: 0.0%
            - name: Booked total
              description: Value of bookings with tax. A cancelled booking counts what it kept.
              dax: SUM(fct_bookings[total_amount])
              currency: currency_code
            - name: Average booking
              description: Value before tax of a booking that is not cancelled.
              dax: CALCULATE(AVERAGE(fct_bookings[subtotal_amount]), KEEPFILTERS(fct_bookings[is_cancelled] = FALSE()))
              currency: currency_code
            - name: Balance due
              description: What is still to be paid, less what customers are owed.
              dax: SUM(fct_bookings[balance_due_amount])
              currency: currency_code
            - name: Median lead days
              description: Days from booking to travel, of bookings that are not cancelled.
              dax: CALCULATE(MEDIAN(fct_bookings[lead_days]), KEEPFILTERS(fct_bookings[is_cancelled] = FALSE()))
    data_tests:
      - one_row_per:
          name: fct_bookings_has_one_row_per_key
          arguments: {key: [booking_key]}
      - ties_to:
          name: fct_bookings_ties_to_core
          config: {where: not is_historical}
          arguments:
            to: ref('bookings')
            sums:
              sent_subtotal_amount: subtotal_amount
              sent_tax_amount: tax_amount
              sent_total_amount: total_amount
              sent_balance_amount: balance_due_amount
    columns:
      - {name: booking_key, data_type: string, description: '{{ doc("booking_key") }}'}
      - name: organization_id
        data_type: string
        description: '{{ doc("organization_id") }}'
        config: {meta: {references: dim_organizations.organization_id}}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - {name: booking_reference, data_type: string, description: The reference that the customer sees.}
      - name: customer_key
        data_type: string
        description: "Key of `dim_customers`."
        config: {meta: {references: dim_customers.customer_key}}
      - name: channel_key
        data_type: string
        description: "Key of `dim_channels`."
        config: {meta: {references: dim_channels.channel_key}}
      - name: portal_key
        data_type: string
        description: "Key of `dim_portals`."
        config: {meta: {references: dim_portals.portal_key}}
      - name: reseller_key
        data_type: string
        description: "The first reseller on its transactions, as a key of `dim_agents`."
        config: {meta: {references: dim_agents.agent_key}}
      - name: booked_date
        data_type: date
        description: Local day on which the booking was made.
        config: {meta: {references: dim_dates.date_day}}
      - name: travel_date
        data_type: date
        description: "First day of travel that is not cancelled or, failing that, the first at all."
        config: {meta: {references: dim_dates.date_day, power_bi: {relationship: inactive}}}
      - name: cancelled_date
        data_type: date
        description: Local day on which it was cancelled.
        config: {meta: {references: dim_dates.date_day, power_bi: {relationship: inactive}}}
      - {name: lead_days, data_type: integer, description: Days from booking to travel.}
      - name: booking_status
        data_type: string
        description: "Status in Zaui's own words. The `statuses` seed gives it meaning."
      - {name: is_status_mapped, data_type: boolean, description: "The `statuses` seed knows its status."}
      - name: is_cancelled
        data_type: boolean
        description: "It has a cancellation time, or a status that means cancelled or unsold."
      - {name: is_resold, data_type: boolean, description: A reseller is named on a transaction.}
      - {name: guest_count, data_type: bigint, description: '{{ doc("guest_count") }}'}
      - name: currency_code
        data_type: string
        description: '{{ doc("currency_code") }}'
        config: {meta: {power_bi: {currency: true}}}
      - {name: subtotal_amount, data_type: "decimal(18, 4)", description: '{{ doc("earned_subtotal") }}'}
      - {name: tax_amount, data_type: "decimal(18, 4)", description: '{{ doc("earned_tax") }}'}
      - {name: total_amount, data_type: "decimal(18, 4)", description: '{{ doc("earned_total") }}'}
      - name: balance_due_amount
        data_type: decimal(18, 4)
        description: What is still to be paid. Negative when the customer is owed money. Null if historical.
      - name: item_sales_amount
        data_type: decimal(18, 4)
        description: "Net sales of its items, to compare with the subtotal. Null if they are in another currency."
      - name: named_tax_amount
        data_type: decimal(18, 4)
        description: "Sum of its tax rows, to compare with the tax amount. Null if historical."
      - name: settled_amount
        data_type: decimal(18, 4)
        description: "What its completed transactions have settled, net of refunds. Null if historical."
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
      - {name: is_historical, data_type: boolean, description: '{{ doc("is_historical") }}'}
      - name: cutover_balance_amount
        data_type: decimal(18, 4)
        description: What a historical booking still owed at cutover. It is not known to be owed now.
      - name: rounding_amount
        data_type: decimal(18, 4)
        description: "What Zaui's balance counts as paid beyond `settled_amount`, because converted payments settle whole minor units."
      - {name: sent_subtotal_amount, data_type: "decimal(18, 4)", description: The subtotal as it was sent.}
      - {name: sent_tax_amount, data_type: "decimal(18, 4)", description: The tax as it was sent.}
      - {name: sent_total_amount, data_type: "decimal(18, 4)", description: The total as it was sent.}
      - {name: sent_balance_amount, data_type: "decimal(18, 4)", description: The balance as Zaui sent it. Null if historical.}
      - {name: is_limited_to_paid, data_type: boolean, description: '{{ doc("is_limited_to_paid") }}'}
      - {name: paid_amount, data_type: "decimal(18, 4)", description: '{{ doc("cancelled_paid_amount") }} Null if historical.'}
      - name: is_kept_in_full
        data_type: boolean
        description: "It has a `paid_amount` above zero, and nothing was refunded on or after the day of cancellation."
      - {name: booked_at, data_type: timestamptz, description: When the booking was made. Null if historical.}
      - {name: booked_time, data_type: time, description: The local time of day at which it was made. Null if historical.}
      - {name: cancelled_at, data_type: timestamptz, description: "When it was cancelled, if Zaui says so."}
      - {name: modified_at, data_type: timestamptz, description: When Zaui last changed it.}
      - name: reseller_booking_reference
        data_type: string
        description: "The reseller's own reference, from the first transaction that has one."
