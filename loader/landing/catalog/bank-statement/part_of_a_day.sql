-- Lines of one day and amount in two downloads count as the same lines, because a download covers its first day
-- whole. If each download lacks lines that the other has, or the new one starts with fewer, then one of them starts in
-- the middle of the day, and a new line could be taken for one that is held. Running balances show the same thing
-- when the two downloads have none in common for the day.
with days as (
    select
        book,
        entry_date,
        entry_date = min(entry_date) over (partition by book) as is_first,
        entry_date = max(entry_date) over (partition by book) as is_last,
        count(*) as line_count,
        count_if(is_held) as shared_count,
        min(_line) filter (where is_held) as shared_line,
        list(balance_amount) filter (where balance_amount is not null) as balances
    from bank_lines
    group by book, entry_date
),

held as (
    select
        book,
        entry_date,
        sum(held_count) as held_count
    from bank_counts
    group by all
),

run_days as (
    select
        book,
        entry_date,
        _run_id,
        list(balance_amount) filter (where balance_amount is not null) as balances,
        entry_date < max(entry_date) over (partition by book, _run_id) as goes_on,
        _run_id in (
            select stated._run_id from input_bank_statement_statements as stated
            where stated.opening_amount is not null
        ) as has_opening
    from bank_held
    group by book, entry_date, _run_id
),

runs as (
    select
        book,
        entry_date,
        max(_run_id) as run_id,
        flatten(list(balances) filter (where balances is not null)) as held_balances,
        bool_or(goes_on) as is_complete,
        bool_and(has_opening) as have_openings
    from run_days
    group by all
)

select
    format(
        'It has only part of {}: it lacks lines that run {} has for that day. '
        || 'So it is not known whether line {} is new, or is the line of the same amount that is held.',
        entry_date, run_id, shared_line
    ) as finding
from days
inner join held using (book, entry_date)
inner join runs using (book, entry_date)
where
    shared_count > 0
    and case
        when is_first and not list_has_any(balances, held_balances) then true
        when shared_count = held_count then false
        when shared_count < line_count then is_first or is_last
        -- A day that adds nothing is harmless if it is not the file's first, or if an earlier download went past it.
        else is_first and not is_complete
    end
    -- Opening balances on both sides show where each statement starts.
    and not (
        have_openings and book in (
            select stated.book from bank_statements as stated
            where stated.opening_amount is not null
        )
    )
order by entry_date, shared_line
