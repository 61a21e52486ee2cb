-- What the journal lacks: accounts, the meaning of Zaui's words, and rates. None of these can be accepted.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with unmapped as (

    select
        organization_id,
        posting_date,
        account_role,
        detail,
        currency_code,
        debit_amount - credit_amount as amount
    from {{ ref('journal_summary') }}
    where account_code is null

),

{% set roles %}
    select distinct organization_id, account_role, detail from unmapped
{% endset %}

-- A restatement that takes back a frozen line with no account has none either, though the seed now has one.
mapped as (

    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code']) }}

),

words as (

    select
        organization_id,
        coalesce(found_value, '(empty)') as word,
        replace(check_name, '_', ' ') as noun,
        {{ seed_that_maps('check_name') }} as seed,
        currency_code,
        stated_amount
    from {{ ref('data_quality') }}
    where category = 'unmapped' and not is_historical

),

rates as (

    select
        organization_id,
        currency_code,
        posting_date,
        rate_date,
        null as amount
    from {{ ref('missing_rates') }}
    union all
    select
        organization_id,
        currency_code,
        posting_date,
        null as rate_date,
        debit_amount as amount
    from {{ ref('journal_summary') }}
    where unconverted_count > 0

)

select
    {{ finding(
        "'mapped'", 'no_account', "'blocker'", "'This role has no account.'", "'Add it to seeds/accounts.csv.'",
        'unmapped.account_role', 'unmapped.currency_code', 'sum(unmapped.amount)', since='min(unmapped.posting_date)'
    ) }}
from {{ ref('periods') }} as months
inner join unmapped on {{ up_to_month_end('unmapped', 'posting_date') }}
left join mapped on {{ same('unmapped', 'mapped', ['account_role', 'detail']) }}
where mapped.account_code is null
group by months.organization_id, months.posting_month, unmapped.account_role, unmapped.currency_code

union all

select
    {{ finding(
        "'mapped'", 'unmapped_word', "'blocker'", "concat('No seed gives this ', words.noun, ' a meaning.')",
        "concat('Add it to seeds/', words.seed, '.csv.')",
        'words.word', 'words.currency_code', 'sum(words.stated_amount)', 'count(*)'
    ) }}
from {{ ref('periods') }} as months
inner join words on {{ same('months', 'words') }}
group by months.organization_id, months.posting_month, words.word, words.noun, words.seed, words.currency_code

union all

select
    {{ finding(
        "'mapped'", 'missing_rate', "'blocker'",
        "concat('The rate is missing or too old on days from ', cast(min(rates.rate_date) as string), ' to ', cast(max(rates.rate_date) as string), '.')",
        "'Run `loader import fx-rates FILE`. `loader export missing_rates` lists the days.'",
        "'Exchange rates'", 'rates.currency_code', 'sum(case when rates.posting_date >= months.close_start_date then rates.amount end)',
        'count(distinct rates.rate_date)'
    ) }}
from {{ ref('periods') }} as months
inner join rates on {{ up_to_month_end('rates', 'posting_date') }}
group by months.organization_id, months.posting_month, rates.currency_code
having count(rates.rate_date) > 0
