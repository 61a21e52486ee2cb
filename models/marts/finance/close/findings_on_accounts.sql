-- Accounts in the trial balance that do not fit the chart, or that the year end cannot place.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set is_earlier = is_of_an_earlier_year(
    'true', 'postings.restated_date', 'postings.posting_date', 'months.year_start_date'
) %}

with postings as (

    select
        organization_id,
        coalesce(account_code, account_role) as account_code,
        posting_date,
        restated_date,
        account_code is not null as is_mapped,
        sum(home_debit_amount - home_credit_amount) as amount
    from {{ ref('journal_summary') }}
    group by organization_id, account_code, account_role, posting_date, restated_date

),

balances as (

    select
        months.organization_id,
        months.posting_month,
        months.retained_code,
        postings.account_code,
        classes.is_profit_and_loss,
        books.home_currency_code,
        sum(postings.amount) as amount,
        sum(case when {{ is_earlier }} then postings.amount end) as earlier_amount,
        {{ count_where('postings.is_mapped and postings.posting_date >= months.close_start_date') }} > 0 as has_moved
    from {{ ref('fiscal_months') }} as months
    inner join {{ ref('int_books') }} as books on {{ same('months', 'books') }}
    inner join postings on {{ up_to_month_end('postings', 'posting_date') }}
    left join {{ ref('account_classes') }} as classes on {{ same('postings', 'classes', ['account_code']) }}
    group by
        months.organization_id, months.posting_month, months.retained_code, postings.account_code,
        classes.is_profit_and_loss, books.home_currency_code

),

chart as (

    select * from {{ ref('ledger_accounts') }}
    where is_in_chart

)

-- Nothing is posted to retained earnings or exported from it, so the trial balance can do without its account.
select
    {{ finding(
        "'mapped'", 'no_account', "'information'", "'This role has no account, so it is shown under its own name.'",
        "'Add it to seeds/accounts.csv.'",
        "'retained_earnings'", 'months.home_currency_code', 'sum(months.earlier_amount)'
    ) }}
from balances as months
where months.is_profit_and_loss and months.earlier_amount != 0 and months.retained_code = 'retained_earnings'
group by months.organization_id, months.posting_month, months.home_currency_code

union all

select
    {{ finding(
        "'mapped'", 'unknown_class', "'problem'",
        "'This amount is from earlier years. It stays on the account, since nothing says whether that is profit and loss.'",
        "'Give the account its type with `loader import chart-of-accounts FILE`.'",
        'months.account_code', 'months.home_currency_code', 'months.earlier_amount'
    ) }}
from balances as months
where months.is_profit_and_loss is null and months.earlier_amount != 0

union all

select
    {{ finding(
        "'mapped'", 'chart_differs', "'problem'",
        "case when chart.account_code is null then 'This account is not in the chart of accounts.'
            else concat('The chart makes this ', chart.account_class, ', which does not fit the role ', chart.contradicted_role, '.') end",
        "'Correct seeds/accounts.csv, or run `loader import chart-of-accounts FILE`.'",
        'months.account_code', 'months.home_currency_code', 'months.amount'
    ) }}
from balances as months
left join chart on {{ same('months', 'chart', ['account_code']) }}
where
    months.has_moved and months.amount != 0
    and months.organization_id in (select charted.organization_id from chart as charted)
    and (chart.account_code is null or chart.contradicted_role is not null)
