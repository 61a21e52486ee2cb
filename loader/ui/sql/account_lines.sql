select
    booking_id,
    run_id,
    entry_type,
    account_role,
    detail,
    currency_code,
    home_currency_code,
    debit_amount - credit_amount as amount,
    home_debit_amount as debit,
    home_credit_amount as credit,
    count(*) over () as row_count,
    sum(home_debit_amount) over () as total_debit_amount,
    sum(home_credit_amount) over () as total_credit_amount
from placed
where shown_in = $account and posting_date = $day
order by booking_id, voucher_id, account_role, detail, amount
limit $limit offset $offset
