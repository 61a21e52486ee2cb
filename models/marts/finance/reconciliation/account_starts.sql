-- One row per bank account or gateway and currency, with its balance before its first imported line. That comes
-- from the first of these that there is:
--   1. a balance that a person stated for the day of the cutover
--   2. the opening balances, if this is the only account that posts to its account code
--   3. the earliest balance that was stated before any line, or that came with the lines that lead to it.
-- Any other stated balance proves nothing about the start, since it would then agree with the lines by definition.
{{ config(materialized=bridgehead.ephemeral_on_duckdb(), schema='intermediate', contract={'enforced': false}) }}

{% set account = ['account_type', 'account_name', 'currency_code'] %}
{% set grain = 'organization_id, ' ~ account | join(', ') %}

with days as (

    select * from {{ ref('account_days') }}

),

stated as (

    select * from {{ ref('int_stated_balances') }}

),

known as (

    select
        {{ grain }},
        case when account_type = 'bank' then 'bank' else 'gateway_balance' end as account_role,
        account_name as detail,
        min(item_date) as first_line_date,
        min(known_date) as first_date,
        max(known_date) as last_date
    from (
        select
            {{ grain }},
            item_date,
            item_date as known_date
        from days
        union all
        select
            {{ grain }},
            null as item_date,
            stated_date as known_date
        from stated
    ) as dated
    group by {{ grain }}

),

openings as (

    select * from {{ ref('input_opening_balances') }}
    where _reversed_load_id is null

),

{% set roles = 'select distinct organization_id, account_role, detail from known' %}

codes as (

    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code']) }}

),

currencies as (

    select distinct
        organization_id,
        currency_code
    from openings

),

-- Opening balances that have no row in an account's currency hold that account in the home currency.
coded as (

    select
        known.*,
        books.cutover_date,
        codes.account_code,
        coalesce(currencies.currency_code, books.home_currency_code) as booked_currency_code
    from known
    left join {{ ref('int_books') }} as books on {{ same('known', 'books') }}
    left join codes on {{ same('known', 'codes', ['account_role', 'detail']) }}
    left join currencies on {{ same('known', 'currencies', ['currency_code']) }}

),

-- Each candidate gives the balance before the lines of `first_date`.
candidates as (

    select
        coded.organization_id,
        coded.{{ account | join(', coded.') }},
        2 as precedence,
        coded.cutover_date + 1 as first_date,
        {{ total('openings.amount') }} as amount,
        false as follows_another,
        0 as place
    from (
        select
            *,
            count(*) over (partition by organization_id, account_code, booked_currency_code) as sharing_count
        from coded
    ) as coded
    left join openings on {{ same('coded', 'openings', ['account_code', 'currency_code']) }}
    where
        coded.cutover_date is not null and coded.sharing_count = 1
        and coded.currency_code = coded.booked_currency_code
    group by coded.organization_id, coded.{{ account | join(', coded.') }}, coded.cutover_date
    union all
    select
        coded.organization_id,
        coded.{{ account | join(', coded.') }},
        case when stated.stated_by = 'person' and stated.stated_date = coded.cutover_date then 1 else 3 end
            as precedence,
        coalesce(stated.first_date, stated.stated_date + 1) as first_date,
        coalesce(stated.opening_amount, stated.stated_amount) as amount,
        stated.follows_another,
        case when stated.stated_by = 'person' then -stated.place else stated.place end as place
    from coded
    inner join stated on {{ same('coded', 'stated', account) }}
    where
        stated.first_date is not null
        or coalesce(stated.stated_date < coded.first_line_date, true)
        or (stated.stated_by = 'person' and stated.stated_date = coded.cutover_date)

),

ranked as (

    select
        *,
        row_number() over (partition by {{ grain }} order by precedence, first_date, follows_another, place) as choice
    from candidates

)

select
    coded.organization_id,
    coded.{{ account | join(', coded.') }},
    coded.first_date,
    coded.last_date,
    coded.cutover_date,
    case when ranked.precedence = 2 then 'opening balances' when ranked.choice = 1 then 'stated balance' else 'none' end
        as start_source,
    coalesce(ranked.amount, 0) - {{ total('case when days.item_date < ranked.first_date then days.amount end') }}
        as base_amount,
    {{ total('case when days.item_date <= coded.cutover_date then days.amount end') }} as before_cutover_amount
from coded
left join ranked on {{ same('coded', 'ranked', account) }} and ranked.choice = 1
left join days on {{ same('coded', 'days', account) }}
group by
    coded.organization_id, coded.{{ account | join(', coded.') }}, coded.first_date, coded.last_date,
    coded.cutover_date, ranked.precedence, ranked.choice, ranked.amount
