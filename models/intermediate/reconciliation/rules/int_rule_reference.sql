-- Matches a line to a record that its text names, when their amounts are equal. If there are several such
-- candidates, the closest in time wins. It declines when the line or the record has another candidate that is as
-- close, or when a person has decided on either of them.
with decided as (

    {{ matched_items(ref('int_rule_confirmed')) }}

),

undecided as (

    {{ unless_taken(ref('int_settlement_items'), 'decided', []) }}

),

candidates as (

    select
        named.line_key,
        named.record_key,
        named.closeness,
        1 as weight,
        {{ common_span(['named', 'line', 'record']) }}
    from {{ ref('int_named_items') }} as named
    inner join undecided as line on named.line_key = line.item_key
    inner join undecided as record on named.record_key = record.item_key
    where named.is_equal and {{ overlap(['named', 'line', 'record']) }}

)

select
    line_key,
    record_key,
    'reference' as rule_name,
    from_load,
    to_load
from ({{ without_rivals('candidates', furthest=3) }}) as pairs
