-- One row per payment, payout or transfer that has not arrived, though its own account's files cover every day on
-- which it could have. Zaui does not say which account that is. It is taken to be the one where its method or
-- gateway has lately been matched most often or, failing that, the one in most use.
{{ config(schema='intermediate', contract={'enforced': false}) }}

{% set account = ['account_type', 'account_name', 'currency_code'] %}
{% set sender = 'organization_id, account_type, sender_key' %}

with items as (

    select
        *,
        case when route = 'gateway' then 'gateway' else 'bank' end as account_type,
        {{ make_key(["cast(item_type = 'payment' as string)", 'account_name', 'currency_code']) }} as sender_key
    from {{ ref('reconciliation_items') }}
    where route != 'none'

),

covered as (

    select * from {{ ref('int_covered_days') }}

),

waiting as (

    select items.*
    from items
    left join {{ ref('int_books') }} as books on {{ same('items', 'books') }}
    where not items.is_line and items.match_state = 'open' and coalesce(items.item_date > books.cutover_date, true)

),

arrivals as (

    select
        line.organization_id,
        line.{{ account | join(', line.') }},
        record.sender_key,
        line.item_date >= max(line.item_date) over (partition by line.organization_id, record.sender_key) - 90
            as is_recent
    from {{ ref('reconciliation_matches') }} as matches
    inner join items as line on matches.line_key = line.item_key
    inner join items as record on matches.record_key = record.item_key

),

usage as (

    select
        organization_id,
        {{ account | join(', ') }},
        sender_key,
        count(*) as match_count
    from arrivals
    where is_recent
    group by organization_id, {{ account | join(', ') }}, sender_key

),

accounts as (

    select
        organization_id,
        {{ account | join(', ') }},
        max(last_date) as last_date
    from covered
    group by organization_id, {{ account | join(', ') }}

),

-- A record may arrive at a gateway in any currency, since gateways convert. It is expected in a bank account of another
-- currency only if earlier matches show that its method or gateway pays into that account.
scored as (

    select
        senders.organization_id,
        senders.sender_key,
        accounts.{{ account | join(', accounts.') }},
        accounts.last_date,
        senders.currency_code = accounts.currency_code as is_same_currency,
        {{ tally('case when usage.sender_key = senders.sender_key then usage.match_count end') }} as own_count,
        {{ tally('usage.match_count') }} as match_count
    from (select distinct {{ sender }}, currency_code from waiting) as senders
    inner join accounts on {{ same('senders', 'accounts', ['account_type']) }}
    left join usage on {{ same('accounts', 'usage', account) }}
    group by
        senders.organization_id, senders.sender_key, senders.currency_code,
        accounts.{{ account | join(', accounts.') }}, accounts.last_date

),

ranked as (

    select
        *,
        row_number() over (
            partition by {{ sender }}
            order by
                own_count desc, is_same_currency desc, match_count desc, last_date desc, account_name asc,
                currency_code asc
        ) as choice
    from scored
    where own_count > 0 or is_same_currency or account_type = 'gateway'

)

select
    waiting.organization_id,
    waiting.item_key,
    waiting.due_date,
    ranked.{{ account | join(', ranked.') }}
from waiting
inner join ranked on {{ same('waiting', 'ranked', ['account_type', 'sender_key']) }} and ranked.choice = 1
inner join covered on {{ same('ranked', 'covered', account) }}
where waiting.item_date >= covered.first_date and waiting.due_date <= covered.last_date
