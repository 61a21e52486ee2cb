{#
Item rows with their sales and guests, for current bookings and past versions. A guest-detail row adds neither. An
option adds sales under its parent line's offering and departure, but no guests. `gross` is before cancellation,
and `net` after. The lines of a cancelled booking share what it earns: first those that Zaui left standing, then the
others.

Lines that are not cancelled are rounded so that they add up to the header's subtotal and tax. They are rounded in
order of ID, so that a booking which is sent again in another order keeps its amounts.
#}
{% macro describe_items(items, bookings, matching='true') %}

{% set standing_amount %}
    sum(case when is_marked_cancelled or is_guest_detail then 0 else coalesce(subtotal_amount, 0) end)
        over (partition by booking_load_id, booking_key)
{% endset %}
{% set alike = 'booking_load_id, booking_key, line_currency_code, is_cancelled, is_guest_detail' %}
{% set order = 'line_name, subtotal_amount nulls last, tax_amount nulls last, occurrence' %}

with flagged as (

    select
        items.*,
        bookings._load_id as booking_load_id,
        bookings.booking_key,
        bookings.booked_date,
        bookings.subtotal_amount as booking_subtotal_amount,
        coalesce(bookings.exact_tax_amount, 0) as booking_tax_amount,
        bookings.sale_amount - coalesce(bookings.tax_amount, 0) as earned_sales_amount,
        coalesce(bookings.tax_amount, 0) as earned_tax_amount,
        bookings.is_cancelled as is_booking_cancelled,
        bookings.is_unsold as is_booking_unsold,
        bookings.known_currency_code as booking_currency_code,
        coalesce(items.currency_code, bookings.known_currency_code) as line_currency_code,
        coalesce(
            {{ local_date('items.source_created_at', 'bookings.time_zone') }}, bookings.booked_date
        ) as created_date,
        coalesce(
            {{ local_date('items.cancelled_at', 'bookings.time_zone') }}, bookings.cancelled_date
        ) as cancelled_date,
        coalesce(
            items.travel_date,
            {{ local_date('case when items.travel_date is null then items.service_start_at end', 'bookings.time_zone') }}
        ) as own_travel_date,
        coalesce(
            items.travel_time,
            {{ local_time('case when items.travel_time is null then items.service_start_at end', 'bookings.time_zone') }}
        ) as own_travel_time,
        coalesce(items.customer_sequence > 1, false) as is_guest_detail,
        coalesce(items.parent_line_item_id != coalesce(items.line_item_id, ''), false) as is_option,
        items.cancelled_at is not null or coalesce(statuses.meaning = 'cancelled', false) as is_marked_cancelled,
        statuses.meaning is not null as is_status_mapped,
        -- A legacy line has no ID, so its offering identifies it.
        coalesce(items.line_item_id, concat('~', coalesce(items.offering_id, ''))) as line_name
    from {{ items }} as items
    inner join {{ bookings }} as bookings on {{ same('items', 'bookings', ['booking_id']) }} and {{ matching }}
    left join {{ ref('int_statuses') }} as statuses
        on
            {{ same('items', 'statuses') }}
            and statuses.applies_to = 'item'
            and statuses.status = {{ seed_word('items.item_status') }}

),

numbered as (

    select
        *,
        row_number() over (
            partition by booking_load_id, booking_key, line_name order by is_guest_detail, _row
        ) as occurrence,
        -- The lines of a cancelled booking count as cancelled too, unless they add up to what it earns.
        is_marked_cancelled or is_booking_unsold or (
            is_booking_cancelled and booking_subtotal_amount is distinct from
            {{ rounded(standing_amount, after='booking_tax_amount') }}
        ) as is_cancelled,
        case
            when is_guest_detail or is_option then 0
            else
                cast(coalesce(seniors, 0) as bigint) + coalesce(adults, 0) + coalesce(students, 0)
                + coalesce(children, 0) + coalesce(infants, 0)
        end as gross_guest_count
    from flagged

),

lines as (

    select
        *,
        {{ rounded_in_order('subtotal_amount', alike, order, after='booking_tax_amount') }} as line_subtotal_amount,
        {{ rounded_in_order('tax_amount', alike, order) }} as line_tax_amount
    from numbered

),

sharing as (

    select
        booking_load_id,
        booking_key,
        _row,
        booking_currency_code,
        earned_sales_amount,
        earned_tax_amount,
        is_marked_cancelled,
        line_name,
        occurrence,
        coalesce(line_subtotal_amount, 0) as subtotal_amount,
        coalesce(line_tax_amount, 0) as tax_amount
    from lines
    where is_booking_cancelled and not is_guest_detail and line_currency_code is not distinct from booking_currency_code

),

shares as (

    {{ shared_out(
        'sharing', {'subtotal_amount': 'earned_sales_amount', 'tax_amount': 'earned_tax_amount'}, order,
        is_later='is_marked_cancelled'
    ) }}

)

select
    lines.*,
    {{ make_key(['lines.organization_id', 'lines.booking_id', 'lines.line_name', 'lines.occurrence']) }}
        as item_key,
    coalesce(parents.offering_id, lines.offering_id) as parent_offering_id,
    not lines.is_option or parents.occurrence is not null as is_parent_resolved,
    coalesce(parents.own_travel_date, lines.own_travel_date) as line_travel_date,
    coalesce(parents.own_travel_time, lines.own_travel_time) as line_travel_time,
    case when lines.is_cancelled or lines.is_booking_cancelled then 0 else lines.gross_guest_count end
        as guest_count,
    case when lines.is_guest_detail then 0 else coalesce(lines.line_subtotal_amount, 0) end as gross_sales_amount,
    {% for column, name in [('subtotal_amount', 'net_sales_amount'), ('tax_amount', 'net_tax_amount')] -%}
        case
            when lines.is_booking_cancelled then coalesce(shares.{{ column }}_share, 0)
            when lines.is_cancelled or lines.is_guest_detail then 0
            else coalesce(lines.line_{{ column }}, 0)
        end as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
from lines
left join shares
    on lines.booking_key = shares.booking_key and lines.booking_load_id = shares.booking_load_id and lines._row = shares._row
left join numbered as parents
    on
        lines.booking_key = parents.booking_key
        and lines.booking_load_id = parents.booking_load_id
        and case when lines.is_option then lines.parent_line_item_id end = parents.line_item_id
        and parents.occurrence = 1

{% endmacro %}
