-- The file's accepted lines.
select
    book_of(account_id, currency_code) as book,
    account_id,
    statement_number,
    entry_date,
    amount,
    balance_amount,
    transaction_code,
    _row,
    _line,
    coalesce(money_in, money_out) is null and direction is null as is_signed,
    hash(entry_date, amount, bank_reference, payer_reference, narrative) as fingerprint
from accepted
