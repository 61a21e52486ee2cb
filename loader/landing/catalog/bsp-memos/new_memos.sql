-- A list repeats earlier memos. Only a new or changed one can alter a closed month.
select accepted.*  -- noqa: AM04
from accepted
anti join held_bsp_memos using (memo_number, memo_type, issue_date, currency_code, amount)
