-- The file's lines, and whether each is already held.
select
    bank_sent.*,  -- noqa: AM04
    exists (select 1 from input_bank_statement)
    and row_number() over (partition by book, entry_date, amount order by _row desc) > coalesce(new_count, 0) as is_held
from bank_sent
left join bank_counts using (book, entry_date, amount)
