-- The results of all the rules for bank and gateway lines.
{{ config(materialized='bridgehead_view') }}

select
    line_key,
    record_key,
    rule_name,
    share_amount,
    share_paid_amount,
    from_load,
    to_load
from {{ ref('int_text_results') }}
where rule_name != 'named'
union all
select
    line_key,
    record_key,
    rule_name,
    null as share_amount,
    null as share_paid_amount,
    from_load,
    to_load
from {{ ref('int_amount_results') }}
