-- One row per open line, and per offer that could settle one, in each of its currencies. An offer is an open record,
-- what is left of a record that a person has matched in part, or the open takings of one to four days in a row.
-- `offer_key` is the record's own key, unless the offer is takings.
{{ config(materialized=bridgehead.ephemeral_on_duckdb(), schema='intermediate', contract={'enforced': false}) }}

with items as (

    select * from {{ ref('int_settlement_items') }}
    where to_load = {{ forever() }}

),

open_items as (

    select * from items
    where item_key in (
        select states.item_key from {{ ref('reconciliation_items') }} as states
        where states.match_state = 'open'
    )

),

shortfalls as (

    select
        record_key,
        min(currency_code) as currency_code,
        -sum(difference_amount) as amount
    from (
        select
            *,
            count(*) over (partition by line_key) as record_count
        from {{ ref('reconciliation_matches') }}
        where rule_name = 'confirmed'
    ) as confirmed
    group by record_key
    having
        max(record_count) = 1 and count(distinct currency_code) = 1
        and sign(sum(difference_amount)) * sign(max(record_amount)) < 0

),

days as (

    select
        organization_id,
        detail,
        paid_currency_code,
        item_date,
        max(days_before) as days_before,
        max(days_after) as days_after,
        count(*) as record_count,
        sum(paid_amount) as amount
    from open_items
    where route = 'daily'
    group by organization_id, detail, paid_currency_code, item_date

),

lasts as (

    select
        *,
        {{ takings_key('detail') }} as day_key,
        {{ each_day('item_date - 3', 'item_date') }} as first_date
    from days

),

takings as (

    select
        lasts.organization_id,
        concat_ws('|', lasts.day_key, lasts.first_date) as offer_key,
        lasts.detail,
        lasts.first_date,
        lasts.item_date,
        lasts.days_before,
        lasts.days_after,
        lasts.paid_currency_code,
        sum(days.amount) as amount
    from (select *, {{ each_day('first_date', 'item_date') }} as taken_date from lasts) as lasts
    inner join days
        on {{ same('lasts', 'days', ['detail', 'paid_currency_code']) }} and lasts.taken_date = days.item_date
    group by
        lasts.organization_id, lasts.day_key, lasts.detail, lasts.first_date, lasts.item_date, lasts.days_before,
        lasts.days_after, lasts.paid_currency_code
    having min(days.item_date) = lasts.first_date and sum(days.record_count) > 1

)

{% set shared = [
    'organization_id', 'is_line', 'item_type', 'route', 'detail', 'item_date', 'item_at', 'days_before', 'days_after'
] %}

select
    item_key as offer_key,
    {{ shared | join(', ') }},
    'whole' as offer_type,
    item_date as first_date,
    item_reference,
    either_currency_code as currency_code,
    either_amount as amount,
    either_currency_code = paid_currency_code as is_as_paid
from ({{ in_either_currency('open_items') }}) as priced
union all
select
    items.item_key as offer_key,
    items.{{ shared | join(', items.') }},
    'rest' as offer_type,
    items.item_date as first_date,
    items.item_reference,
    shortfalls.currency_code,
    cast(shortfalls.amount as decimal(18, 4)) as amount,
    true as is_as_paid
from shortfalls
inner join items on shortfalls.record_key = items.item_key
union all
select
    offer_key,
    organization_id,
    false as is_line,
    'payment' as item_type,
    'daily' as route,
    detail,
    item_date,
    null as item_at,
    days_before,
    days_after,
    'takings' as offer_type,
    first_date,
    null as item_reference,
    paid_currency_code as currency_code,
    cast(amount as decimal(18, 4)) as amount,
    true as is_as_paid
from takings
