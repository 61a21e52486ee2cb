-- The lines and records that are left after people's decisions and the reference rule. The other rules read these,
-- which are usually a small share of all items.
with matches as (

    select * from {{ ref('int_rule_confirmed') }}
    union all
    select * from {{ ref('int_rule_reference') }}

),

taken as (

    {{ matched_items('matches') }}

)

{{ unless_taken(ref('int_settlement_items'), 'taken', [
    'organization_id', 'is_line', 'route', 'detail', 'item_date', 'item_at', 'days_before', 'days_after',
    'currency_code', 'amount', 'paid_currency_code', 'paid_amount', 'posts_as', 'booking_id'
]) }}
