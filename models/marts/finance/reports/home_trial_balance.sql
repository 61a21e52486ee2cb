-- One row per account and month, with every currency in the organization's own.
{% set is_converted = 'count(*) = count(home_closing_amount)' %}

select
    organization_id,
    home_currency_code as currency_code,
    posting_month,
    account_code,
    max(account_name) as account_name,
    account_class,
    max(is_profit_and_loss) as is_profit_and_loss,
    case when {{ is_converted }} then {{ total('home_closing_amount - home_debit_amount + home_credit_amount') }} end
        as opening_amount,
    case when {{ is_converted }} then {{ total('home_debit_amount') }} end as debit_amount,
    case when {{ is_converted }} then {{ total('home_credit_amount') }} end as credit_amount,
    case when {{ is_converted }} then {{ total('home_closing_amount') }} end as closing_amount
from {{ ref('trial_balance') }}
group by organization_id, home_currency_code, posting_month, account_code, account_class
