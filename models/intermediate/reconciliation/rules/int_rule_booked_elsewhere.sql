-- Sets a bank line aside, with nothing posted, when a row of the `bank_rules` seed says that it is booked elsewhere,
-- as rent or wages are. It runs last, so a customer's payment that happens to have those words is still matched.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with recognized as (

    select * from {{ ref('int_amount_candidates') }}
    where posts_as = 'elsewhere'

),

earlier as (

    select * from {{ ref('int_rule_amount_and_date') }}
    union all
    select * from {{ ref('int_rule_daily_takings') }}

),

taken as (

    {{ matched_items('earlier') }}

)

select
    item_key as line_key,
    cast(null as string) as record_key,
    'booked elsewhere' as rule_name,
    from_load,
    to_load
from ({{ unless_taken('recognized', 'taken', []) }}) as lines
