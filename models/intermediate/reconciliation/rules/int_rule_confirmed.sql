-- Applies the decisions that people have imported. A `match` decision settles its line with the record that it
-- names, whatever their amounts. It declines when the record no longer exists, or when two lines claim the record.
-- Every decision also gets a row of its own, which keeps its line and record away from the later rules.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with items as (

    select * from {{ ref('int_settlement_items') }}

),

decided as (

    select
        decisions.line_key,
        decisions.record_key,
        decisions.action,
        {{ common_span(['decisions', 'items']) }}
    from {{ ref('int_decisions') }} as decisions
    inner join items on decisions.line_key = items.item_key
    where {{ overlap(['decisions', 'items']) }}

),

-- `weight` is the number of lines that claim the record.
claims as (

    {{ spans('decided', ['record_key']) }}

)

select
    decided.line_key,
    decided.record_key,
    'confirmed' as rule_name,
    {{ common_span(['decided', 'claims', 'items']) }}
from decided
inner join claims on decided.record_key = claims.record_key
inner join items on decided.record_key = items.item_key
where claims.weight = 1 and {{ overlap(['decided', 'claims', 'items']) }}

union all

select
    line_key,
    record_key,
    case action
        when 'charge' then 'bank_charges'
        when 'interest' then 'interest'
        when 'ignore' then 'ignored'
        else 'held'
    end as rule_name,
    from_load,
    to_load
from decided
