-- The lines and records that may be matched without a reference. That is weaker evidence, so an item is left out
-- if anything suggests that its counterpart is another.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with matches as (

    select * from {{ ref('int_rule_references_in_a_batch') }}
    union all
    select * from {{ ref('int_rule_amount_and_time') }}
    union all
    select * from {{ ref('int_rule_charges_and_interest') }}

),

-- The loads during which a card payment is older than every gateway line, so that no imported file has its line.
before_gateway_files as (

    select
        item_key,
        from_load,
        least(to_load, min(case when is_line then from_load end) over (partition by organization_id order by item_date))
            as to_load
    from {{ ref('int_settlement_items') }}
    where route = 'gateway'

),

left_out as (

    {{ matched_items('matches') }}
    union all
    -- A line that names a booking or a payout, and a record that is named by a line of its amount.
    select
        coalesce(record_key, line_key) as item_key,
        from_load,
        to_load
    from {{ ref('int_named_items') }}
    where record_key is null or is_equal
    union all
    select
        item_key,
        from_load,
        to_load
    from before_gateway_files
    where to_load > from_load

),

eligible as (

    {{ unless_taken(ref('int_unmatched_items'), 'left_out', [
        'organization_id', 'is_line', 'route', 'detail', 'item_date', 'days_before', 'days_after',
        'paid_currency_code', 'paid_amount', 'booking_id'
    ]) }}

)

select * from eligible
where route != 'none'
