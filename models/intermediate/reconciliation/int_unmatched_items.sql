-- The rows of `int_named_items` that are left after people's decisions and the reference rule.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with matches as (

    select * from {{ ref('int_rule_confirmed') }}
    union all
    select * from {{ ref('int_rule_reference') }}
    where rule_name = 'reference'

),

taken as (

    {{ matched_items('matches') }}

)

{{ unless_taken(ref('int_named_items'), 'taken', [
    'organization_id', 'is_line', 'route', 'item_date', 'days_before', 'days_after', 'currency_code', 'amount',
    'paid_currency_code', 'paid_amount', 'posts_as', 'word_type', 'word'
]) }}
