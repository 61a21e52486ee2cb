-- What each booking had bought and not yet travelled at the end of the month.
-- The last column is in the home currency, at the rate of the sale.
-- Roll-forwards shows any journals and opening balances that make the account differ from this total.
select
    if(grouping(booking_id) = 1, 'Total', booking_id) as "Booking",
    booking_reference as "Reference",
    travel_date as "First day of travel",
    currency_code as "Currency",
    if(grouping(booking_id) = 0, sum(-closing_amount), null) as "Deferred",
    whole_sum(-home_closing_amount) as "Home amount"
from open_balances
where account_role = 'deferred_revenue'
group by rollup((booking_id, booking_reference, travel_date, currency_code))
order by grouping(booking_id), travel_date, booking_id, currency_code
