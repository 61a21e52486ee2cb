-- Each running balance, less the amounts so far, must give the same starting balance. The file may list its
-- oldest or its newest line first, so both orders are tried, and the one with fewer breaks is reported.
with starts as (
    select
        book,
        _row,
        _line,
        balance_amount - sum(amount) over so_far as oldest_first,
        balance_amount - amount + sum(amount) over so_far as newest_first
    from bank_sent
    where
        exists (
            select 1 from bank_sent as any_line
            where any_line.balance_amount is not null
        )
    window so_far as (partition by book order by _row)
),

steps as (
    select
        _line,
        oldest_first != lag(oldest_first) over listed as breaks_oldest_first,
        newest_first != lag(newest_first) over listed as breaks_newest_first
    from starts
    where oldest_first is not null
    window listed as (partition by book order by _row)
),

breaks as (
    select
        count(*) as times,
        min(_line) as first_line
    from steps
    where breaks_oldest_first
    union all
    select
        count(*) as times,
        min(_line) as first_line
    from steps
    where breaks_newest_first
    order by times, first_line
    limit 1
)

select format('Running balances that do not follow from the amounts: {:,}, from line {}.', times, first_line) as finding
from breaks
where times > 0
