-- The lines that earlier runs imported for the file's accounts.
select
    book_of(account_id, currency_code) as book,
    _run_id,
    statement_number,
    entry_date,
    amount,
    balance_amount,
    _row
from held_bank_statement
where book in (
    select book from bank_sent
    union
    select book from bank_statements
)
