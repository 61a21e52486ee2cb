-- Matches a bank line to a payment of its amount, in either currency, within 60 days, when the line has the name of a
-- customer on that booking. One within the route's days wins, and a tie is left for a person. The import found the
-- names and kept only the customers' IDs, so erasing a customer changes no match.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with earlier as (

    select * from {{ ref('int_rule_reference') }}
    where rule_name = 'named'
    union all
    select * from {{ ref('int_rule_references_in_a_batch') }}
    union all
    select * from {{ ref('int_rule_charges_and_interest') }}

),

taken as (

    {{ matched_items('earlier') }}

),

payers as (

    select
        *,
        concat_ws('|', organization_id, word, either_currency_code, either_amount) as match_key,
        {{ day_number('item_date') }} as period,
        days_before as periods_before,
        days_after as periods_after
    from ({{ in_either_currency(ref('int_unmatched_items')) }}) as priced
    where word_type = 'customer' and route != 'none'

),

eligible as (

    {{ unless_taken('payers', 'taken', ['is_line', 'match_key', 'period', 'periods_before', 'periods_after']) }}

)

select
    line_key,
    record_key,
    'payer name' as rule_name,
    from_load,
    to_load
from ({{ only_candidates('eligible', reach='60', furthest=2) }}) as pairs
