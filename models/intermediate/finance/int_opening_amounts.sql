-- What each run of opening balances posts: the balances, less what earlier loads had posted by their date.
-- The old system's balances already include that history, which would otherwise count twice.
with balances as (

    select * from {{ ref('input_opening_balances') }}

),

{% set run = 'runs.organization_id, runs._run_id, runs.balance_date, runs._load_id, runs._reversed_load_id' %}
{% set when = 'organization_id, currency_code, posting_date, _load_id' %}

legs as (

    {% for role, detail, code, amount, model_name in [
        ('account_role', "coalesce(detail, '')", 'null', 'amount', 'int_journal_entries'),
        ('contra_role', contra_detail(), 'null', '-amount', 'int_journal_entries'),
        ('account_role', 'detail', 'account_code', 'amount', 'int_imported_entries')
    ] %}
        select
            {{ when }},
            {{ role }} as account_role,
            {{ detail }} as detail,
            {{ code }} as account_code,
            {{ amount }} as amount
        from {{ ref(model_name) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

earlier as (

    select
        {{ run }},
        legs.account_role,
        legs.detail,
        legs.account_code,
        legs.currency_code,
        sum(legs.amount) as amount
    from legs
    inner join (select distinct {{ run }} from balances as runs) as runs
        on {{ same('legs', 'runs') }} and legs._load_id < runs._load_id and legs.posting_date <= runs.balance_date
    group by {{ run }}, legs.account_role, legs.detail, legs.account_code, legs.currency_code

),

{% set roles = 'select distinct organization_id, account_role, detail from earlier' %}

accounts as (

    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code']) }}

),

{# As in the trial balance, a role that has no account uses its own name as the account code. #}
{% set account = 'coalesce(runs.account_code, accounts.account_code, runs.account_role)' %}

amounts as (

    select
        {{ run }},
        'Opening balance' as description,
        runs.account_code,
        runs.currency_code,
        runs.amount
    from balances as runs
    union all
    select
        {{ run }},
        'Already in the opening balance' as description,
        {{ account }} as account_code,
        runs.currency_code,
        {{ total('-runs.amount') }} as amount
    from earlier as runs
    left join accounts on {{ same('runs', 'accounts', ['account_role', 'detail']) }}
    group by {{ run }}, {{ account }}, runs.currency_code
    having sum(runs.amount) != 0

)

select
    organization_id,
    _run_id as run_id,
    'opening' as entry_type,
    cast(null as string) as journal_id,
    description,
    balance_date as original_date,
    'opening' as account_role,
    account_code as detail,
    account_code,
    cast(null as string) as account_name,
    currency_code,
    amount,
    _load_id,
    _reversed_load_id
from amounts
