-- The results of all the rules for bank and gateway lines, from the strongest evidence to the weakest. Each rule
-- sees only the items that the rules above it have left, so no line or record is matched twice.
with matches as (

    select * from {{ ref('int_rule_confirmed') }}
    union all
    select * from {{ ref('int_rule_reference') }}
    union all
    select * from {{ ref('int_rule_references_in_a_batch') }}
    union all
    select * from {{ ref('int_rule_amount_and_time') }}
    union all
    select * from {{ ref('int_rule_charges_and_interest') }}
    union all
    select * from {{ ref('int_rule_payer_name') }}
    union all
    select * from {{ ref('int_rule_amount_and_date') }}
    union all
    select * from {{ ref('int_rule_daily_takings') }}

)

select
    line_key,
    record_key,
    rule_name,
    from_load,
    to_load
from matches
