-- The opening balances of earlier runs and of the file.
select
    _run_id,
    _row,
    account_id,
    currency_code,
    opening_amount
from held_bank_statement_statements
union all
select
    this_file() as _run_id,
    _row,
    account_id,
    currency_code,
    opening_amount
from sent_statements
