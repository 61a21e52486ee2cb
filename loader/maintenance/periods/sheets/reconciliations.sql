-- In each account's own currency, up to the day of its stated balance. Money in is positive.
-- The start, what was posted, what is booked elsewhere, what is open and the difference add up to the stated balance.
-- The trial balance has the opening balances and what was posted, but nothing that is booked elsewhere or open.
select
    concat_ws(' ', account_type, nullif(account_name, '')) as "Account",
    currency_code as "Currency",
    start_amount as "Start",
    posted_to_date_amount as "Posted",
    elsewhere_to_date_amount as "Booked elsewhere",
    open_to_date_amount as "Open",
    difference_amount as "Difference",
    stated_amount as "Stated balance",
    stated_date as "Stated for",
    stated_by as "Stated by",
    start_source as "Start from",
    if(is_reconciled, 'Yes', concat('No: ', problem)) as "Reconciled"
from finance.reconciliation_statements
where organization_id = own_organization() and posting_month = own_month()
order by account_type, account_name, currency_code
