-- The guests and sales that were gained or lost on each day, for each travel date. The sum up to a day is what was
-- on the books at the end of that day.
with versions as (

    select * from {{ ref('booking_history') }}
    where _version_load_id > {{ applied_load() }}

),

loads as (

    select * from {{ ref('int_loads') }}

),

history as (

    select * from {{ ref('booking_item_history') }}
    where travel_date is not null

),

lines as (

    select
        history.*,
        versions.observed_date,
        -- No earlier package shows a booking's first version, so each of its lines is dated by its own creation.
        case
            when versions.version_number = 1 then least(history.created_date, versions.observed_date)
            else versions.observed_date
        end as added_date
    from history
    inner join versions
        on history.booking_key = versions.booking_key and history._load_id = versions._version_load_id
    where history._load_id > {{ applied_load() }}

),

movements as (

    select
        _load_id,
        currency_code,
        travel_date,
        added_date as pickup_date,
        gross_guest_count as guest_count,
        gross_sales_amount as sales_amount
    from lines

    union all

    select
        _load_id,
        currency_code,
        travel_date,
        greatest(added_date, least(cancelled_date, observed_date)) as pickup_date,
        guest_count - gross_guest_count as guest_count,
        net_sales_amount - gross_sales_amount as sales_amount
    from lines
    where guest_count != gross_guest_count or net_sales_amount != gross_sales_amount

    union all

    -- A new version replaces the previous one, so the previous one's lines are subtracted.
    select
        versions._version_load_id as _load_id,
        history.currency_code,
        history.travel_date,
        versions.observed_date as pickup_date,
        -history.guest_count as guest_count,
        -history.net_sales_amount as sales_amount
    from history
    inner join versions
        on history.booking_key = versions.booking_key and history._load_id = versions._previous_load_id

)

select
    loads.organization_id,
    movements.currency_code,
    movements.travel_date,
    movements.pickup_date,
    loads.is_bootstrap or movements.pickup_date < loads.first_date as is_estimated,
    {{ tally('movements.guest_count') }} as guest_count,
    {{ total('movements.sales_amount') }} as net_sales_amount,
    movements._load_id
from movements
inner join loads on movements._load_id = loads.load_id
group by
    loads.organization_id, loads.is_bootstrap, loads.first_date,
    movements._load_id, movements.currency_code, movements.travel_date, movements.pickup_date
having sum(movements.guest_count) != 0 or sum(movements.sales_amount) != 0
