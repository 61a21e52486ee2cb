-- In the home currency. An opening debit is positive. An amount is empty while a line lacks its rate.
select
    if(grouping(account_code) = 1, 'Total', account_code) as "Account",
    account_name as "Name",
    statement as "Statement",
    whole_sum(opening_amount) as "Opening",
    whole_sum(debit_amount) as "Debits",
    whole_sum(credit_amount) as "Credits",
    nullif(whole_sum(if(closing_amount < 0, 0, closing_amount)), 0) as "Closing debit",
    nullif(whole_sum(if(closing_amount > 0, 0, -closing_amount)), 0) as "Closing credit"
from (
    select
        *,
        case is_profit_and_loss when true then 'Profit and loss' when false then 'Balance sheet' else 'Not known' end
            as statement
    from home_balances
    where coalesce(debit_amount != 0 or credit_amount != 0 or closing_amount != 0, true)
) as accounts
group by rollup((account_code, account_name, statement))
order by account_code nulls last
