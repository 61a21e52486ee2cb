-- Pairs each line with the deposit of its amount that is due on its day, when neither has a second candidate. A
-- deposit is one record or, for a method that is banked daily, all of one day's payments. Both kinds are paired
-- here, so that a line which fits one of each counts as a tie.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with taken as (

    {{ matched_items(ref('int_rule_payer_name')) }}

),

items as (

    select
        *,
        case
            when route = 'daily' then {{ make_key(['organization_id', 'detail', 'paid_currency_code', 'item_date']) }}
            else item_key
        end as deposit_key
    from ({{ unless_taken(ref('int_amount_candidates'), 'taken', [
        'organization_id', 'is_line', 'route', 'detail', 'item_date', 'days_before', 'days_after',
        'paid_currency_code', 'paid_amount'
    ]) }}) as unnamed

),

totals as (

    {{ spans('items', [
        'deposit_key', 'organization_id', 'is_line', 'route', 'item_date', 'days_before', 'days_after',
        'paid_currency_code'
    ], {'weight': 1, 'amount': 'paid_amount'}) }}

),

candidates as (

    select
        deposit_key as item_key,
        is_line,
        concat_ws('|', organization_id, route = 'gateway', paid_currency_code, cast(amount as decimal(38, 4)))
            as match_key,
        {{ days_between("date '1970-01-01'", 'item_date') }} as period,
        days_before as periods_before,
        days_after as periods_after,
        from_load,
        to_load
    from totals

)

select
    pairs.line_key,
    items.item_key as record_key,
    items.route,
    {{ common_span(['pairs', 'items']) }}
from ({{ only_candidates('candidates') }}) as pairs
inner join items on pairs.record_key = items.deposit_key
where {{ overlap(['pairs', 'items']) }}
