select
    format(
        'The statement on line {} opens at {} and its entries come to {}, but it closes at {}: {} {} is unexplained.',
        _line, money(opening_amount), money(moved), money(closing_amount),
        money(closing_amount - opening_amount - moved), coalesce(currency_code, '')
    ) as finding
from bank_statements
where opening_amount + moved != closing_amount
order by _row
