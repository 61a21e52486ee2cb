-- The first pass: people's decisions, then a line that names a record of its amount. Of several such records,
-- the closest in time wins. A row with one side empty only keeps its item from the later passes.
with items as (

    select * from {{ ref('int_settlement_items') }}

),

decided as (

    select
        decisions.line_key,
        decisions.record_key,
        decisions.action,
        1 as weight,
        {{ common_span(['decisions', 'items']) }}
    from {{ ref('int_decisions') }} as decisions
    inner join items on decisions.line_key = items.item_key
    where {{ overlap(['decisions', 'items']) }}

),

claims as (

    {{ spans('decided', ['record_key']) }}

),

-- A record that two lines claim goes to neither.
confirmed as (

    select
        decided.line_key,
        decided.record_key,
        {{ common_span(['decided', 'claims', 'items']) }}
    from decided
    inner join claims on decided.record_key = claims.record_key
    inner join items on decided.record_key = items.item_key
    where claims.weight = 1 and {{ overlap(['decided', 'claims', 'items']) }}

),

free as (

    {{ unless_taken('items', '(' ~ taken_by('decided') ~ ')', []) }}

),

pairs as (

    select
        named.line_key,
        named.record_key,
        named.closeness,
        1 as weight,
        {{ common_span(['named', 'line', 'record']) }}
    from {{ ref('int_named_items') }} as named
    inner join free as line on named.line_key = line.item_key
    inner join free as record on named.record_key = record.item_key
    where named.is_equal and {{ overlap(['named', 'line', 'record']) }}

)

select
    line_key,
    record_key,
    'confirmed' as rule_name,
    from_load,
    to_load
from confirmed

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

union all

select
    line_key,
    record_key,
    'reference' as rule_name,
    from_load,
    to_load
from ({{ unrivalled('pairs', furthest=3) }}) as won
