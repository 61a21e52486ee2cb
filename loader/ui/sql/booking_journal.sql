select
    posting_date,
    entry_type,
    account_code,
    account_name,
    account_role,
    currency_code,
    debit_amount,
    credit_amount
from finance.journal_lines
where organization_id = $organization and booking_id = $booking
order by posting_date asc, _load_id asc, voucher_id asc, debit_amount desc, account_code asc
limit 500
