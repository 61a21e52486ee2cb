-- The lines and records that may be matched by amount: those that no decision or rule by text has taken or named.
-- These rules look only a few days around an item. So only the lines near a day on which something changed are
-- matched again, which `is_affected` marks, and the items within the same distance of those are all that they need.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with items as (

    select * from {{ ref('int_settlement_items') }}

),

taken as (

    {{ matched_items(ref('int_text_results')) }}

),

-- A card payment that is older than every gateway line is left out, since no imported file has its line.
gateway_days as (

    select
        organization_id,
        item_date,
        min(min(case when is_line then from_load end)) over (partition by organization_id order by item_date)
            as covered_load
    from items
    where route = 'gateway'
    group by organization_id, item_date

),

changed_days as (

    select
        items.organization_id,
        items.item_date
    from items
    where {{ is_changed('items') }} or items.item_key in (
        select taken.item_key from taken
        where {{ is_changed('taken') }}
    )
    union
    select
        organization_id,
        item_date
    from gateway_days
    where covered_load > {{ matched_load() }}

),

-- A line's rival is at most one whole window away. The margin is for matches by time, which may cross midnight and
-- which look at the equal payments of the next day.
reaches as (

    select
        organization_id,
        max(days_before) + max(days_after) + 5 as reach
    from items
    group by organization_id

),

days as (

    select
        organization_id,
        changed_day + shift as day_number,
        max(abs(shift) <= reach) as is_affected
    from (
        select
            reaches.organization_id,
            reaches.reach,
            {{ day_number('changed_days.item_date') }} as changed_day,
            {{ each_number('-2 * reaches.reach', '2 * reaches.reach') }} as shift
        from changed_days
        inner join reaches on {{ same('changed_days', 'reaches') }}
    ) as shifted
    group by organization_id, changed_day + shift

),

{% set columns = [
    'organization_id', 'item_type', 'is_line', 'route', 'detail', 'item_date', 'item_at', 'days_before', 'days_after',
    'currency_code', 'amount', 'paid_currency_code', 'paid_amount', 'narrative', 'posts_as'
] %}

near as (

    select
        items.item_key,
        items.{{ columns | join(', items.') }},
        days.is_affected,
        greatest(items.from_load, case when items.route = 'gateway' then gateway_days.covered_load end)
            as from_load,
        items.to_load
    from items
    inner join days on {{ same('items', 'days') }} and {{ day_number('items.item_date') }} = days.day_number
    left join gateway_days on {{ same('items', 'gateway_days', ['item_date']) }}
    where items.route != 'none' and (items.route != 'gateway' or gateway_days.covered_load is not null)

)

{{ unless_taken(
    'near', '(select * from taken where item_key in (select near.item_key from near))', columns + ['is_affected']
) }}
