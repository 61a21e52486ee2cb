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
    where to_load = {{ forever() }} and rule_name in ('bank_charges', 'interest')
    group by line_key

),

decided as (

    select
        line_key,
        min(action) as action
    from {{ ref('int_decisions') }}
    where to_load = {{ forever() }}
    group by line_key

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
        when posted.line_key is not null then 'posted'
        when decided.action = 'ignore' then 'ignored'
        else 'open'
    end as match_state,
    coalesce(matched.rule_name, posted.rule_name) as rule_name,
    decided.action as decision
from items
left join matched on items.item_key = matched.item_key
left join posted on items.item_key = posted.line_key
left join decided on items.item_key = decided.line_key
