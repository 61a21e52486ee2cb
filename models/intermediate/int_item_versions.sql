-- One row per sold line or option in each version of a booking. Describing items is costly, so it is done once here
-- for both the history and the journal.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}

with versions as (

    {{ unapplied(ref('int_booking_versions')) }}

),

sent as (

    {{ children_of_versions('booking_items') }}

),

items as (

    {{ describe_items('sent', 'versions', matching='items._version_load_id = bookings._load_id') }}

)

select
    item_key,
    booking_key,
    organization_id,
    booking_id,
    line_item_id,
    offering_id,
    parent_offering_id,
    channel_id,
    created_date,
    line_travel_date as travel_date,
    cancelled_date,
    is_cancelled,
    is_option,
    gross_guest_count,
    guest_count,
    line_currency_code as currency_code,
    gross_sales_amount,
    net_sales_amount,
    is_booking_cancelled,
    booking_currency_code,
    booking_load_id as _load_id
from items
where not is_guest_detail
