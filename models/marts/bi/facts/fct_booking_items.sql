-- One row per row of a booking's current items: sold lines, options and guest details.
-- A historical booking has one line.
{{ replace_keys(unapplied(ref('int_bookings'))) }}

{% set ages = {
    'seniors': 'senior', 'adults': 'adult', 'students': 'student', 'children': 'child', 'infants': 'infant'
} %}

with bookings as (

    {{ unapplied(ref('int_bookings')) }}

),

sent as (

    {{ unapplied_children('booking_items') }}

),

items as (

    {{ describe_items('sent', 'bookings') }}

),

historical as (

    -- As with Zaui's bookings, the line of a cancelled booking stands only if the booking earns its whole total.
    select
        *,
        is_cancelled and (total_amount = 0 or total_amount != sent_total_amount) as is_line_cancelled
    from ({{ unapplied_historical_bookings() }}) as imported

)

select
    item_key,
    booking_key,
    organization_id,
    booking_id,
    line_item_id,
    parent_line_item_id,
    {{ make_key(['organization_id', 'customer_id']) }} as customer_key,
    {{ make_key(['organization_id', 'offering_id']) }} as offering_key,
    {{ make_key(['organization_id', 'parent_offering_id']) }} as parent_offering_key,
    {{ make_key(['organization_id', 'price_code_id']) }} as price_code_key,
    {{ make_key(['organization_id', 'channel_id']) }} as channel_key,
    {{ make_key(['organization_id', 'portal_id']) }} as portal_key,
    {{ make_key(['organization_id', 'commissioned_agent_id']) }} as agent_key,
    booked_date,
    line_travel_date as travel_date,
    case when is_cancelled then cancelled_date end as cancelled_date,
    item_status,
    is_status_mapped,
    is_cancelled,
    is_option,
    is_parent_resolved,
    is_guest_detail,
    internet_booked as is_internet_booked,
    case when is_guest_detail or is_cancelled then 0 else coalesce(quantity, 0) end as unit_count,
    guest_count,
    line_currency_code as currency_code,
    line_subtotal_amount as sent_subtotal_amount,
    gross_sales_amount,
    net_sales_amount,
    net_tax_amount,
    _row,
    booking_load_id as _load_id,
    false as is_historical,
    {% for sent, age in ages.items() -%}
        case when guest_count = 0 then 0 else coalesce({{ sent }}, 0) end as {{ age }}_count,
    {% endfor -%}
    gross_guest_count,
    line_travel_time as travel_time,
    service_start_at,
    package_id,
    customer_sequence,
    quantity as sent_quantity,
    line_tax_amount as sent_tax_amount,
    source_created_at as created_at,
    cancelled_at,
    last_date_modified_at as modified_at
from items

union all

select
    {{ make_key(['organization_id', 'booking_id', "'~'", '1']) }} as item_key,
    booking_key,
    organization_id,
    booking_id,
    null as line_item_id,
    null as parent_line_item_id,
    {{ make_key(['organization_id', 'customer_id']) }} as customer_key,
    {{ make_key(['organization_id', 'offering_id']) }} as offering_key,
    {{ make_key(['organization_id', 'offering_id']) }} as parent_offering_key,
    {{ make_key(['organization_id', 'null']) }} as price_code_key,
    {{ make_key(['organization_id', 'channel_id']) }} as channel_key,
    {{ make_key(['organization_id', 'null']) }} as portal_key,
    {{ make_key(['organization_id', 'null']) }} as agent_key,
    booked_date,
    travel_date,
    case when is_line_cancelled then cancelled_date end as cancelled_date,
    null as item_status,
    true as is_status_mapped,
    is_line_cancelled as is_cancelled,
    false as is_option,
    true as is_parent_resolved,
    false as is_guest_detail,
    null as is_internet_booked,
    case when is_line_cancelled then 0 else 1 end as unit_count,
    case when is_cancelled then 0 else coalesce(guest_count, 0) end as guest_count,
    currency_code,
    sent_subtotal_amount,
    sent_subtotal_amount as gross_sales_amount,
    subtotal_amount as net_sales_amount,
    coalesce(tax_amount, 0) as net_tax_amount,
    _row,
    _load_id,
    true as is_historical,
    {% for age in ages.values() -%}
        null as {{ age }}_count,
    {% endfor -%}
    coalesce(guest_count, 0) as gross_guest_count,
    null as travel_time,
    null as service_start_at,
    null as package_id,
    null as customer_sequence,
    null as sent_quantity,
    sent_tax_amount,
    null as created_at,
    null as cancelled_at,
    null as modified_at
from historical
