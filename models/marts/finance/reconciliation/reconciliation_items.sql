-- One row per line, payment and payout, with its match state.
{% set columns = 'item_key, organization_id, item_type, detail, item_date, currency_code, amount, item_reference' %}

with items as (

    select
        {{ columns }},
        is_line,
        route,
        days_after,
        booking_id,
        narrative
    from {{ ref('int_settlement_items') }}
    where to_load = {{ forever() }}
    union all
    select
        {{ columns }},
        true as is_line,
        null as route,
        0 as days_after,
        null as booking_id,
        null as narrative
    from {{ ref('int_documents') }}
    union all
    -- A gateway line in suspense has nothing to match. It stays open until its type is known.
    select
        item_key,
        organization_id,
        'gateway line' as item_type,
        gateway as detail,
        line_date as item_date,
        currency_code,
        gross_amount as amount,
        provider_type as item_reference,
        true as is_line,
        null as route,
        0 as days_after,
        null as booking_id,
        narrative
    from {{ ref('int_gateway_lines') }}
    where to_load = {{ forever() }} and posts_to = 'suspense' and gross_amount != 0

),

matched as (

    select
        case when sides.is_line then matches.line_key else matches.record_key end as item_key,
        min(matches.rule_name) as rule_name
    from {{ ref('reconciliation_matches') }} as matches
    {{ both_sides('is_line', 'true', 'false') }}
    group by case when sides.is_line then matches.line_key else matches.record_key end

),

posted as (

    select
        line_key,
        min(rule_name) as rule_name
    from {{ ref('int_matches') }}
    where to_load = {{ forever() }} and rule_name in ('bank_charges', 'interest', 'booked elsewhere')
    group by line_key

),

decided as (

    select
        line_key,
        min(action) as action
    from {{ ref('int_decisions') }}
    where to_load = {{ forever() }}
    group by line_key

),

-- A payout that failed before it reached the bank, or a top-up that was reversed, has no bank line to wait for.
returned as (

    select
        items.item_key,
        sum(items.amount) over (
            partition by items.organization_id, items.detail, items.currency_code, items.item_reference
        ) as net_amount
    from items
    left join matched on items.item_key = matched.item_key
    where items.item_type in ('payout', 'transfer') and items.item_reference is not null and matched.item_key is null

)

select
    items.organization_id,
    items.item_key,
    items.item_type,
    items.is_line,
    items.detail as account_name,
    items.route,
    items.item_date,
    items.item_date + items.days_after as due_date,
    items.currency_code,
    items.amount,
    items.booking_id,
    items.item_reference,
    items.narrative,
    case
        when matched.item_key is not null then 'matched'
        when posted.rule_name = 'booked elsewhere' then 'ignored'
        when posted.line_key is not null then 'posted'
        when decided.action = 'ignore' then 'ignored'
        when returned.net_amount = 0 then 'returned'
        when items.item_type in ('bank line', 'gateway line') and items.item_date <= books.cutover_date
            then 'before cutover'
        else 'open'
    end as match_state,
    coalesce(matched.rule_name, posted.rule_name) as rule_name,
    decided.action as decision
from items
left join matched on items.item_key = matched.item_key
left join posted on items.item_key = posted.line_key
left join decided on items.item_key = decided.line_key
left join returned on items.item_key = returned.item_key
left join {{ ref('int_books') }} as books on {{ same('items', 'books') }}
