-- Matches a gateway line to a card payment of the same amount, made in the same five-minute period or in the one
-- before or after. It declines when either has a second candidate, or when the line names a booking or a payout.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with timed_items as (

    select * from {{ ref('int_unmatched_items') }}
    where route = 'gateway' and item_at is not null

),

lines_with_references as (

    select
        line_key as item_key,
        from_load,
        to_load
    from {{ ref('int_named_items') }}
    where record_key is null

),

eligible as (

    {{ unless_taken('timed_items', 'lines_with_references', [
        'organization_id', 'is_line', 'item_at', 'paid_currency_code', 'paid_amount'
    ]) }}

),

candidates as (

    select
        item_key,
        is_line,
        concat_ws('|', organization_id, paid_currency_code, paid_amount) as match_key,
        cast(floor(({{ unix_seconds('item_at') }}) / 300) as integer) as period,
        1 as periods_before,
        1 as periods_after,
        from_load,
        to_load
    from eligible

)

select
    line_key,
    record_key,
    'amount and time' as rule_name,
    from_load,
    to_load
from ({{ only_candidates('candidates') }}) as pairs
