-- Lines that nothing explained at the close, and payments that had not arrived. Money in is positive.
-- A line's own text is left out, since it can name a customer.
select
    item_type as "Item",
    account_name as "Account or method",
    item_date as "Date",
    last_day(own_month()) - item_date as "Age in days",
    currency_code as "Currency",
    open_amount as "Amount",
    problem as "Problem",
    booking_id as "Booking",
    item_key as "Key"
from finance.reconciliation_exceptions
where organization_id = own_organization() and item_date <= last_day(own_month())
order by item_date, item_key
