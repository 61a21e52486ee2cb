-- One row per organization, day and account, with every currency in the reporting currency.
with lines as (

    {{ at_rates('journal_summary') }}

)

select
    organization_id,
    posting_date,
    account_role,
    account_code,
    max(account_name) as account_name,
    max(reporting_currency_code) as reporting_currency_code,
    {{ reporting_total('debit_amount') }} as debit_amount,
    {{ reporting_total('credit_amount') }} as credit_amount,
    count(problem) = 0 as is_converted
from lines
group by organization_id, posting_date, account_role, account_code
