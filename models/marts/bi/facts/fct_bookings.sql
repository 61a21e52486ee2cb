-- One row per booking, as it now stands. It has the amounts that it earns, and beside them the header as it was sent
-- and the sums of its lines, taxes and transactions.
{{ replace_keys(unapplied(ref('int_bookings'))) }}

{% set header %}
    booking_key, organization_id, booking_id, booking_reference, booked_date, cancelled_date, booking_status,
    is_status_mapped, is_cancelled, currency_code, subtotal_amount, tax_amount, total_amount, _load_id,
    is_limited_to_paid, sent_subtotal_amount, sent_tax_amount, sent_total_amount
{% endset %}

with bookings as (

    select
        {{ header }},
        balance_due_amount,
        sent_balance_amount,
        paid_amount,
        false as is_historical,
        null as cutover_balance_amount,
        booked_at,
        {{ local_time('booked_at', 'time_zone') }} as booked_time,
        cancelled_at,
        last_date_modified_at as modified_at
    from ({{ unapplied(ref('int_bookings')) }}) as sent
    union all
    select
        {{ header }},
        null as balance_due_amount,
        null as sent_balance_amount,
        null as paid_amount,
        true as is_historical,
        cutover_balance_amount,
        null as booked_at,
        null as booked_time,
        null as cancelled_at,
        null as modified_at
    from ({{ unapplied_historical_bookings() }}) as historical

),

lines as (

    select
        *,
        -- The booking takes its keys from the first line that is not an option, a guest row or cancelled, if any.
        _row + case
            when is_guest_detail then 30000000000
            when is_option then 20000000000
            when is_cancelled then 10000000000
            else 0
        end as lead_order
    from ({{ unapplied(ref('fct_booking_items')) }}) as sent

),

items as (

    select
        booking_key,
        min_by(customer_key, lead_order) as customer_key,
        min_by(channel_key, lead_order) as channel_key,
        min_by(portal_key, lead_order) as portal_key,
        coalesce(
            min(case when not is_cancelled and not is_guest_detail then travel_date end), min(travel_date)
        ) as travel_date,
        {{ tally('guest_count') }} as guest_count,
        min(currency_code) as currency_code,
        min(currency_code) != max(currency_code) as has_mixed_currencies,
        {{ total('net_sales_amount') }} as net_sales_amount
    from lines
    group by booking_key

),

taxes as (

    select
        booking_key,
        sum(tax_amount) as tax_amount
    from ({{ unapplied(ref('fct_booking_taxes')) }}) as sent
    group by booking_key

),

payments as (

    select
        booking_key,
        min_by(reseller_key, case when is_resold then _row end) as reseller_key,
        min_by(reseller_booking_reference, case when reseller_booking_reference is not null then _row end)
            as reseller_booking_reference,
        sum(settled_amount) as settled_amount,
        -- A refund with no date may have come after the cancellation.
        max(case
            when settled_amount < 0 and coalesce(method_type, '') != 'discount'
                then coalesce(occurred_date, date '9999-12-31')
        end) as refunded_date,
        sum(_rounded_off_amount) as rounded_off_amount,
        count(_rounded_off_amount) as rounded_count
    from ({{ unapplied(ref('fct_transactions')) }}) as sent
    group by booking_key

),

{% set none_key = make_key(['bookings.organization_id', 'null']) %}

joined as (

    select
        bookings.booking_key,
        bookings.organization_id,
        bookings.booking_id,
        bookings.booking_reference,
        coalesce(items.customer_key, {{ none_key }}) as customer_key,
        coalesce(items.channel_key, {{ none_key }}) as channel_key,
        coalesce(items.portal_key, {{ none_key }}) as portal_key,
        coalesce(payments.reseller_key, {{ none_key }}) as reseller_key,
        bookings.booked_date,
        items.travel_date,
        bookings.cancelled_date,
        {{ days_between('bookings.booked_date', 'items.travel_date') }} as lead_days,
        bookings.booking_status,
        bookings.is_status_mapped,
        bookings.is_cancelled,
        payments.reseller_key is not null as is_resold,
        coalesce(items.guest_count, 0) as guest_count,
        bookings.currency_code,
        bookings.subtotal_amount,
        bookings.tax_amount,
        bookings.total_amount,
        bookings.balance_due_amount,
        case
            when items.has_mixed_currencies or items.currency_code != bookings.currency_code then null
            else coalesce(items.net_sales_amount, 0)
        end as item_sales_amount,
        case when not bookings.is_historical then cast(coalesce(taxes.tax_amount, 0) as decimal(18, 4)) end
            as named_tax_amount,
        case when not bookings.is_historical then cast(coalesce(payments.settled_amount, 0) as decimal(18, 4)) end
            as settled_amount,
        bookings._load_id,
        bookings.is_historical,
        bookings.cutover_balance_amount,
        {{ conversion_rounding(
            'bookings.total_amount - payments.settled_amount - bookings.balance_due_amount',
            'payments.rounded_off_amount', 'payments.rounded_count'
        ) }} as rounding_amount,
        bookings.sent_subtotal_amount,
        bookings.sent_tax_amount,
        bookings.sent_total_amount,
        bookings.sent_balance_amount,
        bookings.is_limited_to_paid,
        bookings.paid_amount,
        coalesce(
            bookings.paid_amount > 0
            and (payments.refunded_date is null or payments.refunded_date < bookings.cancelled_date),
            false
        ) as is_kept_in_full,
        bookings.booked_at,
        bookings.booked_time,
        bookings.cancelled_at,
        bookings.modified_at,
        payments.reseller_booking_reference
    from bookings
    left join items on bookings.booking_key = items.booking_key
    left join taxes on bookings.booking_key = taxes.booking_key
    left join payments on bookings.booking_key = payments.booking_key

)

select * from joined
