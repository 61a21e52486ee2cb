-- The open records that each open bank line names, with their number and total. A record that two bank lines name
-- is a candidate of neither.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with items as (

    select * from {{ ref('int_unmatched_items') }}

),

named as (

    select
        names.line_key,
        names.record_key,
        line.amount as line_amount,
        record.amount,
        {{ common_span(['names', 'line', 'record']) }}
    from {{ ref('int_named_items') }} as names
    inner join items as line on names.line_key = line.item_key
    inner join items as record on names.record_key = record.item_key and line.currency_code = record.currency_code
    where line.route = 'bank' and record.route != 'gateway' and {{ overlap(['names', 'line', 'record']) }}

),

-- `weight` is the number of lines that name the record.
claims as (

    {{ spans('named', ['record_key']) }}

),

members as (

    select
        named.line_key,
        named.record_key,
        named.line_amount,
        named.amount,
        {{ common_span(['named', 'claims']) }}
    from named
    inner join claims on named.record_key = claims.record_key
    where claims.weight = 1 and {{ overlap(['named', 'claims']) }}

),

totals as (

    {{ spans('members', ['line_key', 'line_amount'], {'weight': 1, 'amount': 'amount'}) }}

)

select
    members.line_key,
    members.record_key,
    totals.line_amount,
    totals.weight as record_count,
    totals.amount as total_amount,
    {{ common_span(['members', 'totals']) }}
from members
inner join totals on members.line_key = totals.line_key
where {{ overlap(['members', 'totals']) }}
