-- The decisions that people have imported for each line. A later file replaces all earlier decisions on that line.
{{ config(materialized='bridgehead_view') }}

with sent as (

    select distinct
        decisions.organization_id,
        decisions.line_key,
        decisions.action,
        case when decisions.action = 'match' then decisions.record_key end as record_key,
        {{ imported_span('decisions') }}
    from {{ ref('input_matches') }} as decisions

),

timed as (

    select
        *,
        max(from_load) over (partition by line_key, since) as latest_load
    from ({{ over_time('sent', 'line_key') }}) as spanned

)

select
    organization_id,
    line_key,
    action,
    record_key,
    since as from_load,
    till as to_load
from timed
where from_load = latest_load
