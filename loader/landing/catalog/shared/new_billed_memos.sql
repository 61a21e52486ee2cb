-- Only memos post to the journal, so only a new or changed memo can alter a closed month.
select accepted.*  -- noqa: AM04
from accepted
anti join held_self using (document_number, transaction_code, issue_date, currency_code, remittance_amount)
where is_memo(transaction_code)
