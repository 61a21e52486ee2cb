select
    lines.organization_id,
    lines.currency_code,
    lines.years_back,
    lines.parent_offering_key as offering_key,
    names.offering_name,
    sum(lines.sold_guest_count) as guest_count,
    sum(lines.sales_amount) as sales_amount
from lines
left join bi.dim_offerings as names on lines.parent_offering_key = names.offering_key
where lines.is_booked_in_period
group by all
