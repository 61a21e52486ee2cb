-- The trial balance in the currency of each line. The last column is in the home currency. A debit is positive.
select
    account_code as "Account",
    account_name as "Name",
    currency_code as "Currency",
    debit_amount as "Debits",
    credit_amount as "Credits",
    closing_amount as "Closing",
    home_closing_amount as "Home closing"
from finance.trial_balance
where
    organization_id = own_organization() and posting_month = own_month()
    and (debit_amount != 0 or credit_amount != 0 or closing_amount != 0 or home_closing_amount != 0)
order by account_code, currency_code
