select
    lost.organization_id,
    lost.currency_code,
    lost.booked_month as month,
    lost.cancelled_line_count,
    lost.cancelled_sales_amount,
    lost.removed_line_count,
    lost.removed_sales_amount
from bi.cancellations as lost
inner join periods on lost.organization_id = periods.organization_id and periods.years_back = 0
where lost.booked_month between periods.first_date and periods.last_date
