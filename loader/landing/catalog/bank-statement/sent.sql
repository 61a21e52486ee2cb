-- The file's accepted lines.
select
    book_of(account_id, currency_code) as book,
    account_id,
    statement_number,
    entry_date,
    amount,
    balance_amount,
    _row,
    _line,
    hash(entry_date, amount, bank_reference, payer_reference, narrative) as fingerprint
from accepted
