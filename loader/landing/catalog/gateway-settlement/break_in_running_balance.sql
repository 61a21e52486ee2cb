-- In whatever order the rows are, each but the first starts from a balance at which another ends.
with balances as (

    select
        currency_code,
        _line,
        unnest([balance_amount - net_amount, balance_amount]) as balance,
        unnest([1, -1]) as starts
    from sent
    where balance_amount is not null

),

unexplained as (

    select
        currency_code,
        sum(starts) as starts,
        min(_line) filter (where starts = 1) as line
    from balances
    group by currency_code, balance
    having sum(starts) > 0

)

select
    format(
        'The running balance in {} does not follow from the lines, at line {} or {}. Download all the transactions '
        || 'that affect the balance.',
        currency_code, min(line), max(line)
    ) as finding
from unexplained
group by currency_code
having sum(starts) > 1
