-- One row per booking and package that sent it, with its local dates, the meaning of its status, and what it earns.
-- The amounts are rounded here as parts of the total: the subtotal after the tax, and the balance after what is paid.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}

{% set tax = 'coalesce(bookings.tax_amount, 0)' %}
{% set sale = 'coalesce(bookings.total_amount, %s + %s)' % (widened('coalesce(bookings.subtotal_amount, 0)'), tax) %}

with bookings as (

    {{ latest_rows(ref('stg_bookings'), key=['organization_id', 'booking_id', '_load_id']) }}

),

described as (

    select
        bookings.organization_id,
        bookings.booking_id,
        bookings.booking_reference,
        bookings.booking_status,
        bookings.booked_at,
        bookings.cancelled_at,
        bookings.currency_code,
        bookings.last_date_modified_at,
        bookings._load_id,
        bookings._package_id,
        bookings._row,
        {{ make_key(['bookings.organization_id', 'bookings.booking_id']) }} as booking_key,
        loads.time_zone,
        coalesce(bookings.currency_code, loads.currency_code) as known_currency_code,
        {{ local_date('bookings.booked_at', 'loads.time_zone') }} as booked_date,
        {{ local_date('bookings.cancelled_at', 'loads.time_zone') }} as cancelled_date,
        {{ cancellation_flags('bookings.cancelled_at') }},
        bookings.tax_amount as exact_tax_amount,
        {{ rounded('bookings.subtotal_amount', after=tax) }} as sent_subtotal_amount,
        {{ rounded('bookings.tax_amount') }} as sent_tax_amount,
        {{ rounded('bookings.total_amount') }} as sent_total_amount,
        coalesce({{ rounded('bookings.total_amount') }}, {{ rounded(sale) }}) as sent_sale_amount,
        {{ rounded('bookings.balance_due_amount', after=sale ~ ' - bookings.balance_due_amount') }}
            as sent_balance_amount
    from bookings
    inner join {{ ref('int_loads') }} as loads on bookings._load_id = loads.load_id
    left join {{ ref('int_statuses') }} as statuses
        on
            {{ same('bookings', 'statuses') }}
            and statuses.applies_to = 'booking'
            and statuses.status = {{ seed_word('bookings.booking_status') }}

),

limited as (

    select * from described
    where is_limited_to_paid

),

sent as (

    {{ children_of_versions(
        'booking_transactions',
        versions='(select distinct organization_id, booking_id, _load_id from %s)' % ref('stg_bookings')
    ) }}

),

transactions as (

    {{ describe_transactions('sent', 'limited', matching='transactions._version_load_id = bookings._load_id') }}

),

settled as (

    select
        booking_key,
        booking_load_id,
        {{ total("case when method_type = 'discount' then 0 else settled_amount end") }} as paid_amount,
        {{ total("case when method_type = 'discount' then settled_amount end") }} as discount_amount
    from transactions
    group by booking_key, booking_load_id

),

paid as (

    select
        described.*,
        case when described.is_limited_to_paid then coalesce(settled.paid_amount, 0) end as paid_amount,
        case when described.is_limited_to_paid then coalesce(settled.discount_amount, 0) end as discount_amount
    from described
    left join settled
        on described.booking_key = settled.booking_key and described._load_id = settled.booking_load_id

)

{{ with_earned_amounts('paid') }}
