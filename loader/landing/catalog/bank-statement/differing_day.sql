-- A day that lies strictly inside both the file and an earlier run must have the same count and total in both.
-- The first and last days are not compared, because a download may cover only part of them.
with daily as (
    select
        book,
        this_file() as _run_id,
        entry_date,
        count(*) as line_count,
        sum(amount) as amount
    from bank_sent
    group by all
    union all
    select
        book,
        _run_id,
        entry_date,
        count(*) as line_count,
        sum(amount) as amount
    from bank_held
    group by all
),

spans as (
    select
        book,
        _run_id,
        min(entry_date) as since,
        max(entry_date) as till
    from daily
    group by all
),

shared as (
    select
        book,
        held._run_id as run_id,
        greatest(held.since, own.since) as since,
        least(held.till, own.till) as till
    from spans as held
    inner join spans as own using (book)
    where own._run_id = this_file() and held._run_id != this_file() and held.since < own.till and own.since < held.till
),

compared as (
    select
        book,
        run_id,
        entry_date,
        line_count,
        amount,
        if(_run_id = run_id, -1, 1) as side
    from shared
    inner join daily using (book)
    where _run_id in (this_file(), run_id) and entry_date > since and entry_date < till
),

differing as (
    select
        book,
        run_id,
        entry_date
    from compared
    group by all
    having sum(side * line_count) != 0 or sum(side * amount) != 0
)

select
    format(
        'Its entries of {} differ in number or sum from those of run {}.', min(entry_date), run_id
    ) as finding
from differing
group by run_id
order by run_id
