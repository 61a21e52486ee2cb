-- The lines that take out what was posted up to the day of the opening balances, which already include it.
-- What bookings owe or defer in another currency stays in that currency, unless the file gives that account in it.
-- Its value comes out of the account in the home currency instead, so that the account still equals the file.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}
{{ rewind_for_changed_rates() }}

{% set run = 'organization_id, run_id, cutover_date, home_currency_code, _load_id' %}

with balances as (

    select * from {{ ref('input_opening_balances') }}
    where _reversed_load_id is null

),

runs as (

    select distinct
        organization_id,
        _run_id as run_id,
        balance_date as cutover_date,
        _load_id as opening_load_id
    from balances

),

given as (

    select distinct
        organization_id,
        account_code,
        currency_code
    from balances

),

history as (

    select
        lines.organization_id,
        runs.run_id,
        runs.cutover_date,
        lines.home_currency_code,
        greatest(lines._load_id, runs.opening_load_id) as _load_id,
        lines.account_role,
        lines.detail,
        lines.account_code,
        lines.currency_code,
        sum(lines.amount) as amount,
        coalesce(sum(lines.home_amount), 0) as home_amount
    from {{ ref('int_valued_lines') }} as lines
    inner join runs on {{ same('lines', 'runs') }} and lines.posting_date <= runs.cutover_date
    where
        {{ has_imported(['opening-balances']) }} and lines.entry_type != 'opening'
        and lines._load_id > {{ 0 if has_unapplied_import(['opening-balances']) else applied_load() }}
    group by
        lines.organization_id, runs.run_id, runs.cutover_date, lines.home_currency_code,
        greatest(lines._load_id, runs.opening_load_id), lines.account_role, lines.detail, lines.account_code,
        lines.currency_code

),

{% set roles %}
    select organization_id, account_role, detail from history
    union
    select organization_id, 'exchange_difference', 'realised' from history
{% endset %}

accounts as (

    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code']) }}

),

{# As in the trial balance, a role that has no account uses its own name as the account code. #}
{% set account = 'coalesce(history.account_code, accounts.account_code, history.account_role)' %}

mapped as (

    select
        history.*,
        {{ account }} as account,
        coalesce(gains.account_code, 'exchange_difference') as exchange_account,
        history.account_role in ('receivable', 'deferred_revenue') and given.account_code is null
        and history.currency_code != history.home_currency_code as is_kept
    from history
    left join accounts on {{ same('history', 'accounts', ['account_role', 'detail']) }}
    left join accounts as gains
        on {{ same('history', 'gains') }} and gains.account_role = 'exchange_difference' and gains.detail = 'realised'
    left join given on {{ same('history', 'given', ['currency_code']) }} and given.account_code = {{ account }}

),

lines as (

    select
        {{ run }},
        case when is_kept then exchange_account else account end as account_code,
        currency_code,
        -amount as amount,
        -home_amount as home_amount
    from mapped
    {% for account, sign in [('account', -1), ('exchange_account', 1)] %}
        union all
        select
            {{ run }},
            {{ account }} as account_code,
            home_currency_code as currency_code,
            {{ sign }} * home_amount as amount,
            {{ sign }} * home_amount as home_amount
        from mapped
        where is_kept
    {% endfor %}

),

summed as (

    select
        {{ run }},
        account_code,
        currency_code,
        'opening' as entry_type,
        cast(null as string) as journal_id,
        cutover_date as original_date,
        {{ total('amount') }} as amount,
        {{ total('home_amount') }} as home_amount
    from lines
    where _load_id > {{ applied_load() }}
    group by {{ run }}, account_code, currency_code

)

select
    summed.organization_id,
    {{ imported_voucher('summed') }} as voucher_id,
    summed.cutover_date as posting_date,
    summed.run_id,
    summed.account_code,
    summed.currency_code,
    summed.amount,
    summed.home_currency_code,
    summed.home_amount,
    summed._load_id
from summed
where summed.amount != 0 or summed.home_amount != 0
