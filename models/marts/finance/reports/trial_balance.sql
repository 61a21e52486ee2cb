-- One row per account, currency and month, from the account's first posting up to the last period.
with monthly as (

    select
        organization_id,
        currency_code,
        coalesce(account_code, account_role) as account_code,
        {{ month_of('posting_date') }} as posting_month,
        max(account_name) as account_name,
        sum(debit_amount) as debit_amount,
        sum(credit_amount) as credit_amount
    from {{ ref('journal_summary') }}
    group by
        organization_id, currency_code, coalesce(account_code, account_role), {{ month_of('posting_date') }}

),

accounts as (

    select
        organization_id,
        currency_code,
        account_code,
        max(account_name) as account_name,
        min(posting_month) as first_month
    from monthly
    group by organization_id, currency_code, account_code

),

-- An account also gets a row for a month with no postings, to carry its balance forward.
filled as (

    select
        accounts.organization_id,
        accounts.currency_code,
        periods.posting_month,
        accounts.account_code,
        coalesce(accounts.account_name, chart.account_name) as account_name,
        chart.account_class,
        cast(coalesce(monthly.debit_amount, 0) as decimal(18, 4)) as debit_amount,
        cast(coalesce(monthly.credit_amount, 0) as decimal(18, 4)) as credit_amount
    from accounts
    inner join {{ ref('periods') }} as periods
        on {{ same('accounts', 'periods') }} and accounts.first_month <= periods.posting_month
    left join {{ ref('ledger_accounts') }} as chart on {{ same('accounts', 'chart', ['account_code']) }}
    left join monthly
        on
            {{ same('accounts', 'monthly', ['account_code']) }}
            and accounts.currency_code is not distinct from monthly.currency_code
            and periods.posting_month = monthly.posting_month

)

select
    organization_id,
    currency_code,
    posting_month,
    account_code,
    account_name,
    debit_amount,
    credit_amount,
    {{ running('debit_amount - credit_amount', within=['account_code']) }} as closing_amount,
    account_class
from filled
