-- One row per committed package, with the local days that it covers.
-- A package keeps the time zone and currency that the organization had then, so a later change moves no past date.
-- The loader runs this model too, for the organization's time zone and the day of its cursor.
with packages as (

    select * from {{ ref('stg_packages') }}

),

organizations as (

    select distinct
        _load_id,
        time_zone,
        currency_code
    from {{ ref('stg_organizations') }}

),

last_described as (

    select
        packages.*,
        max(organizations._load_id) over (
            partition by packages.organization_id order by packages.load_id
        ) as described_load_id
    from packages
    left join organizations on packages.load_id = organizations._load_id

),

zoned as (

    select
        last_described.*,
        organizations.currency_code,
        {{ time_zone_or_utc('organizations.time_zone') }} as time_zone
    from last_described
    inner join organizations on last_described.described_load_id = organizations._load_id

),

dated as (

    select
        *,
        max({{ local_date('period_end', 'time_zone') }}) over so_far as cursor_date,
        -- A period that ends at midnight does not cover the day that starts then.
        max({{ local_date('period_end - interval 1 second', 'time_zone') }}) over so_far as last_date
    from zoned
    window so_far as (partition by organization_id order by load_id)

)

select
    organization_id,
    load_id,
    package_id,
    period_end,
    export_type = 'bootstrap' as is_bootstrap,
    time_zone,
    currency_code,
    cursor_date,
    last_date,
    lag(cursor_date) over (partition by organization_id order by load_id) as first_date,
    row_number() over (partition by organization_id order by load_id) as package_number
from dated
