-- One row per organization, currency, travel date and number of days before it: what was on the
-- books at the end of that day, and at the same point 364 days earlier (the same weekday).
with pickup as (

    select * from {{ ref('booking_pickup') }}
    where {{ is_plausible_date('travel_date') }}

),

organizations as (

    select * from {{ ref('dim_organizations') }}

),

unobserved as (

    select * from {{ ref('unobserved_periods') }}

),

aligned as (

    {% for years_back in [0, 1] %}
        select
            organization_id,
            currency_code,
            travel_date + {{ 364 * years_back }} as travel_date,
            pickup_date + {{ 364 * years_back }} as pickup_date,
            {{ years_back }} as years_back,
            guest_count,
            net_sales_amount
        from pickup
        {% if not loop.last %}union all{% endif %}
    {% endfor %}

),

travel_days as (

    select distinct
        aligned.organization_id,
        aligned.currency_code,
        aligned.travel_date,
        organizations.last_loaded_date
    from aligned
    inner join organizations on aligned.organization_id = organizations.organization_id

),

points as (

    {% for days in var('pace_days', [0, 7, 14, 30, 60, 90, 180]) %}
        select
            *,
            travel_date - {{ days | int }} as snapshot_date
        from travel_days
        where travel_date - {{ days | int }} <= last_loaded_date
        union
    {% endfor %}
    -- A future travel date also gets a row for the last loaded day.
    select
        *,
        last_loaded_date as snapshot_date
    from travel_days
    where travel_date >= last_loaded_date

),

summed as (

    select
        points.organization_id,
        points.currency_code,
        points.travel_date,
        points.snapshot_date,
        points.last_loaded_date,
        {{ tally('case when aligned.years_back = 0 then aligned.guest_count end') }} as guest_count,
        {{ total('case when aligned.years_back = 0 then aligned.net_sales_amount end') }} as net_sales_amount,
        {{ tally('case when aligned.years_back = 1 then aligned.guest_count end') }}
            as last_year_guest_count,
        {{ total('case when aligned.years_back = 1 then aligned.net_sales_amount end') }}
            as last_year_net_sales_amount
    from points
    left join aligned
        on
            {{ same('points', 'aligned', ['travel_date']) }}
            and points.currency_code is not distinct from aligned.currency_code
            and points.snapshot_date >= aligned.pickup_date
    group by
        points.organization_id, points.currency_code, points.travel_date,
        points.snapshot_date, points.last_loaded_date

)

select
    summed.organization_id,
    summed.currency_code,
    summed.travel_date,
    {{ days_between('summed.snapshot_date', 'summed.travel_date') }} as days_before,
    summed.snapshot_date,
    summed.snapshot_date = summed.last_loaded_date as is_latest,
    summed.guest_count,
    summed.net_sales_amount,
    this_year.organization_id is not null as is_estimated,
    summed.last_year_guest_count,
    summed.last_year_net_sales_amount,
    last_year.organization_id is not null as is_last_year_estimated
from summed
left join unobserved as this_year
    on
        summed.organization_id = this_year.organization_id
        and summed.snapshot_date between this_year.first_date and this_year.last_date
left join unobserved as last_year
    on
        summed.organization_id = last_year.organization_id
        and summed.snapshot_date - 364 between last_year.first_date and last_year.last_date
