-- The file's lines, and whether each is already held. dbt's own model decides: a day and amount has as many new
-- lines as the model gains with this file.
with gained as (
    select
        book_of(account_id, currency_code) as book,
        entry_date,
        amount,
        count_if(from_load = this_file()) - count_if(to_load = this_file()) as new_count
    from dbt_int_distinct_bank_lines
    group by all
)

select
    bank_sent.*,  -- noqa: AM04
    exists (select 1 from input_bank_statement)
    and row_number() over (partition by book, entry_date, amount order by _row desc) > coalesce(new_count, 0) as is_held
from bank_sent
left join gained using (book, entry_date, amount)
