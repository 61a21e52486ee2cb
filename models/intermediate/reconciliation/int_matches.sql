-- The last pass adds: a line that names nothing, and the only record of its amount within the route's days. A
-- day's takings by a method that is banked daily count as one record.
with earlier as (

    select * from {{ ref('int_matches_by_time') }}

),

covered as (

    select
        item_key,
        from_load,
        least(to_load, min(case when is_line then from_load end) over (partition by organization_id order by item_date))
            as to_load
    from {{ ref('int_settlement_items') }}
    where route = 'gateway'

),

taken as (

    {{ taken_by('earlier') }}
    union all
    -- A record that some line names, with its amount, is not a stranger's to take.
    select
        coalesce(record_key, line_key) as item_key,
        from_load,
        to_load
    from {{ ref('int_named_items') }}
    where record_key is null or is_equal
    union all
    -- Nor is a card payment from before the gateway's files begin, whose own line is in none of them.
    select
        item_key,
        from_load,
        to_load
    from covered
    where to_load > from_load

),

{% set columns = [
    'organization_id', 'is_line', 'route', 'item_date', 'days_before', 'days_after', 'paid_currency_code'
] %}

free as (

    select
        *,
        case
            when route = 'daily' then {{ make_key(['organization_id', 'detail', 'paid_currency_code', 'item_date']) }}
            else item_key
        end as batch_key
    from ({{ unless_taken(ref('int_settlement_items'), 'taken', columns + ['detail', 'paid_amount']) }}) as items
    where route != 'none'

),

dated as (

    select
        batch_key as item_key,
        is_line,
        concat_ws('|', organization_id, route = 'gateway', paid_currency_code, cast(amount as decimal(38, 4))) as pool,
        {{ days_between("date '1970-01-01'", 'item_date') }} as moment,
        days_before as earlier,
        days_after as later,
        from_load,
        to_load
    from ({{ spans('free', ['batch_key'] + columns, {'weight': 1, 'amount': 'paid_amount'}) }}) as batches

)

select
    line_key,
    record_key,
    rule_name,
    from_load,
    to_load
from earlier

union all

select
    won.line_key,
    free.item_key as record_key,
    case when free.route = 'daily' then 'daily takings' else 'amount and date' end as rule_name,
    {{ common_span(['won', 'free']) }}
from ({{ only_candidates('dated') }}) as won
inner join free on won.record_key = free.batch_key
where {{ overlap(['won', 'free']) }}
