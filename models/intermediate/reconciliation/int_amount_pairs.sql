-- Pairs each line with the deposit of its amount that is due on its day, when neither has a second candidate. A
-- deposit is one record, in either currency, or all of one day's payments by a method that is banked daily, in the
-- currency that was paid. Both kinds are paired here, so that a line which fits one of each counts as a tie.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with taken as (

    {{ matched_items(ref('int_rule_amount_and_time')) }}

),

items as (

    select
        *,
        case when route = 'daily' then {{ takings_key('detail') }} else item_key end as deposit_key
    from ({{ unless_taken(ref('int_amount_candidates'), 'taken', [
        'organization_id', 'is_line', 'route', 'detail', 'item_date', 'days_before', 'days_after', 'currency_code',
        'amount', 'paid_currency_code', 'paid_amount'
    ]) }}) as untimed

),

priced as (

    select
        *,
        case when either_currency_code = paid_currency_code then 1 else 2 end as preference
    from ({{ in_either_currency('items') }}) as doubled
    where route != 'daily' or either_currency_code = paid_currency_code

),

totals as (

    {{ spans('priced', [
        'deposit_key', 'organization_id', 'is_line', 'route', 'item_date', 'days_before', 'days_after',
        'either_currency_code', 'preference'
    ], {'weight': 1, 'amount': 'either_amount'}) }}

),

candidates as (

    select
        deposit_key as item_key,
        is_line,
        concat_ws('|', organization_id, route = 'gateway', either_currency_code, cast(amount as decimal(38, 4)))
            as match_key,
        {{ day_number('item_date') }} as period,
        days_before as periods_before,
        days_after as periods_after,
        preference,
        from_load,
        to_load
    from totals

)

select
    pairs.line_key,
    items.item_key as record_key,
    items.route,
    {{ common_span(['pairs', 'items']) }}
from ({{ only_candidates('candidates', closeness='preference', furthest=2) }}) as pairs
inner join items on pairs.record_key = items.deposit_key  -- noqa: AL04
where {{ overlap(['pairs', 'items']) }}
