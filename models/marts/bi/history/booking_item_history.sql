-- One row per sold line or option in each version of a booking.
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
    travel_date,
    cancelled_date,
    is_cancelled,
    is_option,
    gross_guest_count,
    guest_count,
    currency_code,
    gross_sales_amount,
    net_sales_amount,
    _load_id
from ({{ unapplied(ref('int_item_versions')) }}) as items
