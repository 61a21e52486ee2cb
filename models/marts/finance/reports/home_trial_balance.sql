-- One row per account and month, with every currency in the organization's own.
select
    organization_id,
    home_currency_code as currency_code,
    posting_month,
    account_code,
    max(account_name) as account_name,
    account_class,
    max(is_profit_and_loss) as is_profit_and_loss,
    {% for column, amount in {
        'opening_amount': 'home_closing_amount - home_debit_amount + home_credit_amount',
        'debit_amount': 'home_debit_amount',
        'credit_amount': 'home_credit_amount',
        'closing_amount': 'home_closing_amount'
    }.items() -%}
        case when count(*) = count(home_closing_amount) then {{ total(amount) }} end as {{ column }}
        {{- ',' if not loop.last }}
    {% endfor %}
from {{ ref('trial_balance') }}
group by organization_id, home_currency_code, posting_month, account_code, account_class
