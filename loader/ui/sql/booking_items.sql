select
    offerings.offering_name,
    items.is_option,
    items.item_status,
    items.travel_date,
    items.guest_count,
    items.net_sales_amount
from bi.fct_booking_items as items
left join bi.dim_offerings as offerings on items.offering_key = offerings.offering_key
where items.organization_id = $organization and items.booking_id = $booking and not items.is_guest_detail
order by items._row
limit 500
