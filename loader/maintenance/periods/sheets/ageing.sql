-- Receivables at the end of the month, by days since travel or, with no travel date, since booking.
-- The last column is in the home currency.
select
    if(grouping(age_band) = 1, 'Total', upper(age_band[4]) || age_band[5:]) as "Age",
    currency_code as "Currency",
    count(*) as "Bookings",
    if(grouping(age_band) = 0, sum(closing_amount), null) as "Owed",
    whole_sum(home_closing_amount) as "Home amount"
from open_balances
where account_role = 'receivable'
group by rollup((age_band, currency_code))
order by age_band nulls last, currency_code
