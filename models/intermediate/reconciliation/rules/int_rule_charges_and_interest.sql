-- Posts a bank line as a charge or as interest, with no record, when a row of the `bank_rules` seed fits it. It
-- declines when the line names a booking or a payout, or when the records that it names add up to its amount.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with recognized as (

    select * from {{ ref('int_unmatched_items') }}
    where posts_as is not null

),

lines_with_references as (

    select
        line_key as item_key,
        from_load,
        to_load
    from {{ ref('int_named_items') }}
    where record_key is null
    union all
    select
        line_key as item_key,
        from_load,
        to_load
    from {{ ref('int_batch_candidates') }}
    where total_amount = line_amount

)

select
    item_key as line_key,
    cast(null as string) as record_key,
    posts_as as rule_name,
    from_load,
    to_load
from ({{ unless_taken('recognized', 'lines_with_references', ['posts_as']) }}) as lines
