-- Amounts are in the home currency.
select
    item as "Item",
    value as "Value",
    amount as "Amount"
from (
    select
        place,
        item,
        value,
        cast(null as decimal(38, 4)) as amount
    from facts
    union all
    select
        101 as place,
        'Profit for the month' as item,
        'A loss is negative.' as value,
        whole_sum(credit_amount - debit_amount) as amount
    from home_balances
    where is_profit_and_loss
    union all
    select
        102 as place,
        if(has_a_year_end(), 'Profit for the year to date', 'Profit to date, with earlier years') as item,
        null as value,
        whole_sum(-closing_amount) as amount
    from home_balances
    where is_profit_and_loss
    union all
    select
        103 as place,
        'Accounts of no known class' as item,
        'Left out of the profit. Import the chart of accounts to class them.' as value,
        whole_sum(closing_amount) as amount
    from home_balances
    where is_profit_and_loss is null and closing_amount != 0
    having count(*) > 0
    union all
    select
        104 as place,
        'Tracing a figure' as item,
        'Filter the sheet Lines by "Shown in".' as value,
        null as amount
    union all
    select
        105 as place,
        'Reviewed and signed by' as item,
        null as value,
        null as amount
    where own_close() is not null
) as items
order by place
