with ordered as (
    select
        *,
        lag(closing_amount) over (partition by book order by opening_date, _row) as previous_amount
    from bank_statements
)

select
    format(
        'The statement on line {} opens at {}, but the one before it closes at {}.',
        _line, money(opening_amount), money(previous_amount)
    ) as finding
from ordered
where opening_amount != previous_amount
order by _row
