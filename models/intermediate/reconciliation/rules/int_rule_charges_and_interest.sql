-- Posts a bank line as a charge or as interest, with no record, when a row of the `bank_rules` seed fits it. It
-- declines when the line names a booking or a payout, or when the records that it names add up to its amount.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with recognized as (

    select * from {{ ref('int_unmatched_items') }}
    where word_type is null and posts_as in ('bank_charges', 'interest')

),

earlier as (

    select * from {{ ref('int_rule_reference') }}
    where rule_name = 'named'
    union all
    select * from {{ ref('int_rule_references_in_a_batch') }}

),

taken as (

    {{ matched_items('earlier') }}

)

select
    item_key as line_key,
    cast(null as string) as record_key,
    posts_as as rule_name,
    from_load,
    to_load
from ({{ unless_taken('recognized', 'taken', ['posts_as']) }}) as lines
