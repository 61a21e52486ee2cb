-- An offering's sales are those of its lines and their options. Any other figure is a sum of whole bookings.
with sold as (
    select
        booking_id,
        booked_date,
        currency_code,
        channel_key as group_key,
        guest_count,
        subtotal_amount as amount
    from bi.fct_bookings
    where
        not $is_by_line and organization_id = $organization and booked_date between $first and $last
        and ($channel is null or channel_key = $channel)
    union all
    select
        booking_id,
        booked_date,
        currency_code,
        parent_offering_key as group_key,
        guest_count,
        net_sales_amount as amount
    from bi.fct_booking_items
    where
        $is_by_line and organization_id = $organization and booked_date between $first and $last
        and not is_guest_detail and ($offering is null or parent_offering_key = $offering)
),

grouped as (
    select
        case $by when 'month' then null when 'booking' then booking_id else group_key end as group_key,
        case $by when 'month' then cast(date_trunc('month', booked_date) as date) when 'booking' then booked_date end
            as booked_date,
        currency_code,
        sum(guest_count) as guest_count,
        sum(amount) as amount
    from sold
    group by all
),

totals as (
    select
        sum(group_count) as row_count,
        list(struct_pack(currency_code, guest_count, amount) order by currency_code) as totals
    from (
        select
            currency_code,
            count(*) as group_count,
            sum(guest_count) as guest_count,
            sum(amount) as amount
        from grouped
        group by currency_code
    ) as by_currency
),

shown as (
    select * from grouped
    order by booked_date desc, amount desc, group_key asc, currency_code asc
    limit $limit offset $offset
)

select
    shown.*,
    totals.*,
    coalesce(offerings.offering_name, offerings.offering_id, channels.channel_name, channels.channel_id) as name
from shown
cross join totals
left join bi.dim_offerings as offerings on $by = 'offering' and shown.group_key = offerings.offering_key
left join bi.dim_channels as channels on $by = 'channel' and shown.group_key = channels.channel_key
order by shown.booked_date desc, shown.amount desc, shown.group_key asc, shown.currency_code asc
