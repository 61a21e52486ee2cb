-- What each booking owed at the end of the month. A refund that is due is negative.
-- The last column is in the home currency.
-- Roll-forwards shows any journals and opening balances that make the account differ from this total.
select
    if(grouping(booking_id) = 1, 'Total', booking_id) as "Booking",
    booking_reference as "Reference",
    due_date as "Due",
    upper(age_band[4]) || age_band[5:] as "Age",
    currency_code as "Currency",
    if(grouping(booking_id) = 0, sum(closing_amount), null) as "Owed",
    whole_sum(home_closing_amount) as "Home amount"
from open_balances
where account_role = 'receivable'
group by rollup((booking_id, booking_reference, due_date, age_band, currency_code))
order by grouping(booking_id), due_date, booking_id, currency_code
