-- An account's months or, within one of them, its days, with the balance after each. The latest comes first.
with periods as (
    select
        if($within is null, cast(date_trunc('month', posting_date) as date), posting_date) as period,
        sum(home_debit_amount) as debit_amount,
        sum(home_credit_amount) as credit_amount,
        sum(unconverted_count) as unconverted_count
    from placed
    where shown_in = $account
    group by all
),

balanced as (
    select
        *,
        sum(debit_amount - credit_amount) over (order by period) as balance_amount
    from periods
)

select
    *,
    count(*) over () as row_count,
    sum(debit_amount) over () as total_debit_amount,
    sum(credit_amount) over () as total_credit_amount
from balanced
where coalesce(date_trunc('month', period) = cast($within as date), true)
order by period desc
limit $limit offset $offset
