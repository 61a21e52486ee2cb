-- Whether anything besides the amount and date supports each pair. Anyone can pay into a bank account, so a bank line
-- must have the gateway's name, or words that the `bank_words` seed gives for the record's method, route or gateway.
-- A gateway line needs no words if it or its payment has no time. If both have one, the times differ, since the rule
-- by time has left them, and the line may be another sale's.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with items as (

    select * from {{ ref('int_amount_candidates') }}

),

pairs as (

    select
        pairs.line_key,
        pairs.record_key,
        pairs.route,
        record.organization_id,
        record.item_type,
        record.detail,
        line.narrative,
        line.item_at is null or record.item_at is null as is_untimed,
        {{ common_span(['pairs', 'line', 'record']) }}
    from {{ ref('int_amount_pairs') }} as pairs
    inner join items as line on pairs.line_key = line.item_key
    inner join items as record on pairs.record_key = record.item_key
    where {{ overlap(['pairs', 'line', 'record']) }}

),

worded as (

    {{ with_usual_words('pairs', ['line_key', 'record_key', 'from_load']) }}

)

select
    pairs.line_key,
    pairs.record_key,
    pairs.route,
    (pairs.route = 'gateway' and pairs.is_untimed) or worded.line_key is not null as is_supported,
    pairs.from_load,
    pairs.to_load
from pairs
left join worded
    on pairs.line_key = worded.line_key and pairs.record_key = worded.record_key and pairs.from_load = worded.from_load
