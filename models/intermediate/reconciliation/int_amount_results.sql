-- The results of the rules that run after those of `int_text_results`, in their order. Each rule sees only the items
-- that the rules above it have left.
{{ replaces_changed(['line_key', 'line_date']) }}

with results as (

    select * from {{ ref('int_rule_amount_and_time') }}
    union all
    select * from {{ ref('int_rule_amount_and_date') }}
    union all
    select * from {{ ref('int_rule_daily_takings') }}
    union all
    select * from {{ ref('int_rule_booked_elsewhere') }}

)

select
    results.line_key,
    line.item_date as line_date,
    results.record_key,
    results.rule_name,
    {{ common_span(['results', 'line']) }}
from results
inner join {{ ref('int_amount_candidates') }} as line on results.line_key = line.item_key
where line.is_affected and {{ overlap(['results', 'line']) }}
