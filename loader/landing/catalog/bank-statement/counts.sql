-- For each day and amount, how many lines are held and how many the file adds. dbt's own model decides.
select
    book_of(account_id, currency_code) as book,
    entry_date,
    amount,
    count_if(from_load < this_file() and to_load >= this_file()) as held_count,
    count_if(from_load = this_file()) - count_if(to_load = this_file()) as new_count
from dbt_int_distinct_bank_lines
group by all
