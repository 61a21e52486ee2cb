-- One row per account, currency and month, from the account's first posting up to the last period. A close stores
-- the rows of its months, and those are shown from then on.
{% set grain = 'organization_id, currency_code, posting_month, account_code' %}
{% set amounts = ['debit_amount', 'credit_amount', 'home_debit_amount', 'home_credit_amount'] %}

with postings as (

    select
        organization_id,
        currency_code,
        coalesce(account_code, account_role) as account_code,
        {{ month_of('posting_date') }} as posted_month,
        {{ month_of('restated_date') }} as restated_month,
        max(account_name) as account_name,
        {% for amount in amounts -%}
            sum({{ amount }}) as {{ amount }},
        {% endfor -%}
        max(case when unconverted_count > 0 then posting_date end) as unconverted_date
    from {{ ref('journal_summary') }}
    group by
        organization_id, currency_code, coalesce(account_code, account_role), {{ month_of('posting_date') }},
        {{ month_of('restated_date') }}

),

classes as (

    select * from {{ ref('account_classes') }}

),

{% set is_earlier = is_of_an_earlier_year(
    'classes.is_profit_and_loss', 'postings.restated_month', 'postings.posted_month', 'months.year_start_date'
) %}

-- An earlier year's amount goes to retained earnings. Its own account keeps a row, without that amount.
placed as (

    select
        months.organization_id,
        postings.currency_code,
        months.posting_month,
        months.home_currency_code,
        months.year_start_date,
        sides.is_retained,
        case when sides.is_retained then months.retained_code else postings.account_code end as account_code,
        -- The date in front makes the latest name the greatest.
        cast(postings.posted_month as string)
        || case when sides.is_retained then months.retained_name else postings.account_name end as dated_name,
        postings.posted_month = months.posting_month as is_this_month,
        {% for amount in amounts -%}
            case when sides.is_retained = {{ is_earlier }} then postings.{{ amount }} end as {{ amount }},
        {% endfor -%}
        -- Opening balances, or a restatement after an earlier close, make up for older lines that lack a rate.
        postings.unconverted_date >= greatest(months.close_start_date, months.cutover_date + 1) as lacks_a_rate
    from {{ ref('fiscal_months') }} as months
    inner join postings on {{ up_to_month_end('postings', 'posted_month') }}
    left join classes on {{ same('postings', 'classes', ['account_code']) }}
    {{ both_sides('is_retained', 'true', 'false') }}
    where not sides.is_retained or {{ is_earlier }}

),

summed as (

    select
        {{ grain }},
        home_currency_code,
        year_start_date,
        substr(max(dated_name), 11) as account_name,
        {% for amount in amounts -%}
            {{ total('case when is_this_month then ' ~ amount ~ ' end') }} as {{ amount }},
        {% endfor -%}
        {{ total('debit_amount - credit_amount') }} as closing_amount,
        {{ total('home_debit_amount - home_credit_amount') }} as home_closing_amount,
        {{ count_where('lacks_a_rate') }} = 0 as is_converted,
        max(is_retained) as is_retained_earnings
    from placed
    group by {{ grain }}, home_currency_code, year_start_date

)

select
    summed.{{ grain | replace(', ', ', summed.') }},
    coalesce(summed.account_name, classes.account_name) as account_name,
    summed.debit_amount,
    summed.credit_amount,
    summed.closing_amount,
    classes.account_class,
    summed.home_currency_code,
    {% for amount in ['home_debit_amount', 'home_credit_amount', 'home_closing_amount'] -%}
        case when summed.is_converted then summed.{{ amount }} end as {{ amount }},
    {% endfor -%}
    coalesce(classes.is_profit_and_loss, case when summed.is_retained_earnings then false end) as is_profit_and_loss,
    summed.is_retained_earnings,
    summed.year_start_date
from summed
left join classes on {{ same('summed', 'classes', ['account_code']) }}

union all

select
    closed.{{ grain | replace(', ', ', closed.') }},
    {% for column in [
        'account_name', 'debit_amount', 'credit_amount', 'closing_amount', 'account_class', 'home_currency_code',
        'home_debit_amount', 'home_credit_amount', 'home_closing_amount', 'is_profit_and_loss', 'is_retained_earnings'
    ] -%}
        closed.{{ column }},
    {% endfor -%}
    closed.year_start_date
from {{ source('ops', 'closed_balances') }} as closed
inner join {{ ref('periods') }} as periods on {{ same('closed', 'periods', ['close_id', 'posting_month']) }}
