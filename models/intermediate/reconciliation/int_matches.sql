-- The results of the rules that the books act on. A suggestion posts nothing, so it is left out.
{{ config(materialized='bridgehead_view') }}

select
    line_key,
    record_key,
    rule_name,
    from_load,
    to_load
from {{ ref('int_rule_results') }}
where rule_name != 'suggested'
