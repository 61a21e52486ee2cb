-- An account's first statement in the file must open at a balance that earlier imports give for that day.
with opening as (
    select * from bank_statements
    where opening_amount is not null and opening_date is not null
    qualify row_number() over (partition by book order by opening_date, _row) = 1
),

held as (
    select
        *,
        book_of(account_id, currency_code) as book
    from held_bank_statement_statements
    where opening_amount is not null and closing_amount is not null and book in (select book from opening)
),

-- The balance at the start and end of each held statement, and after each of its lines.
steps as (
    select
        book,
        _run_id,
        statement_number,
        opening_date as balance_date,
        0 as place,
        opening_amount as balance
    from held
    union all
    select
        book,
        _run_id,
        statement_number,
        greatest(opening_date, closing_date) as balance_date,
        2147483647 as place,
        closing_amount as balance
    from held
    union all
    select
        book,
        _run_id,
        statement_number,
        greatest(opening_date, least(entry_date, closing_date)) as balance_date,
        bank_held._row as place,
        opening_amount
        + sum(amount) over (partition by _run_id, statement_number order by balance_date, bank_held._row) as balance
    from held
    inner join bank_held using (book, _run_id, statement_number)
    where held.closing_date >= (select min(least(opening.opening_date, opening.first_date)) from opening)
),

balances as (
    select
        *,
        place = max(place) over (partition by _run_id, statement_number, balance_date) as ends_day
    from steps
),

-- Banks date an opening balance on the statement's first day, or on the day before.
starts as (
    select
        book,
        unnest([opening_date, first_date]) as start_date
    from opening
),

last_known as (
    select
        book,
        start_date,
        max(balance_date) filter (where balance_date < start_date) as last_date
    from starts
    inner join balances using (book)
    group by all
),

possible as (
    select
        book,
        balance as opening_amount
    from last_known
    inner join balances using (book)
    where balance_date = start_date or (balance_date = last_date and ends_day)
),

latest as (
    select
        book,
        min(balance_date) as first_held_date,
        max(balance_date) as last_held_date,
        arg_max(balances._run_id, (balance_date, balances._run_id, balances.statement_number, place)) as run_id,
        arg_max(balance, (balance_date, balances._run_id, balances.statement_number, place)) as balance
    from balances
    inner join opening using (book)
    where balance_date <= opening_date
    group by book
),

-- The file may come just before the first statement that is held, and have the same date.
leads_to_held as (
    select book
    from bank_statements as sent
    inner join held using (book)
    where sent.closing_amount = held.opening_amount and sent.closing_date = held.opening_date
)

select
    format(
        'The statement on line {} opens at {}, but run {} left the account at {} on {}. A statement may be missing.',
        _line, money(opening_amount), run_id, money(balance), last_held_date
    ) as finding
from opening
inner join latest using (book)
anti join possible using (book, opening_amount)
where not (first_held_date = opening_date and book in (select book from leads_to_held))
order by _line
