-- One row per channel, currency and month of booking. A booking counts under the channel of its lead line.
with sold as (

    select
        organization_id,
        currency_code,
        {{ month_of('booked_date') }} as booked_month,
        channel_key,
        count(*) as booking_count,
        {{ count_where('is_cancelled') }} as cancelled_booking_count,
        {{ tally('guest_count') }} as guest_count,
        {{ total('subtotal_amount') }} as net_sales_amount
    from {{ ref('fct_bookings') }}
    group by organization_id, currency_code, {{ month_of('booked_date') }}, channel_key

),

beside_month as (

    select
        *,
        sum(net_sales_amount) over (partition by organization_id, currency_code, booked_month) as month_amount
    from sold

)

select
    sold.organization_id,
    sold.currency_code,
    sold.booked_month,
    sold.channel_key,
    channels.channel_name,
    sold.booking_count,
    sold.cancelled_booking_count,
    sold.guest_count,
    sold.net_sales_amount,
    {{ ratio('sold.net_sales_amount', 'sold.month_amount') }} as sales_share
from beside_month as sold
left join {{ ref('dim_channels') }} as channels on sold.channel_key = channels.channel_key
