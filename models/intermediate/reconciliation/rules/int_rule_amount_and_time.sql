-- Matches a gateway line to a card payment of the same amount, in either currency, made in the same five-minute period
-- or in the one before or after. One that agrees in the currency paid wins. It declines when either has a second
-- candidate that is as good. It also declines a pair that is over a minute apart while an equal payment of that day, or
-- of the day before or after, is left without a line: the amount is then common, and lines are missing.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with candidates as (

    select
        item_key,
        is_line,
        concat_ws('|', organization_id, either_currency_code, either_amount) as match_key,
        cast(floor(({{ unix_seconds('item_at') }}) / 300) as bigint) as period,
        1 as periods_before,
        1 as periods_after,
        case when either_currency_code = paid_currency_code then 1 else 2 end as preference,
        from_load,
        to_load
    from ({{ in_either_currency(ref('int_amount_candidates')) }}) as priced
    where route = 'gateway' and item_at is not null

),

found as (

    select
        line_key as item_key,
        record_key,
        from_load,
        to_load
    from ({{ only_candidates('candidates', closeness='preference', furthest=2) }}) as pairs

),

doubted as (

    {{ loosely_timed_lines('found', ref('int_amount_candidates')) }}

)

select
    item_key as line_key,
    record_key,
    'amount and time' as rule_name,
    from_load,
    to_load
from ({{ unless_taken('found', 'doubted', ['record_key']) }}) as sure
