-- The file's statements, each with the total of its lines.
with totals as (
    select
        statement_number,
        sum(amount) as moved,
        min(entry_date) as first_date,
        sum(fingerprint) as fingerprint
    from bank_sent
    group by all
)

select
    book_of(account_id, currency_code) as book,
    sent_statements.*,  -- noqa: AM04
    coalesce(moved, 0) as moved,
    first_date,
    fingerprint
from sent_statements
left join totals using (statement_number)
