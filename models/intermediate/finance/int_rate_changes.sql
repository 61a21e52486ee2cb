-- One row per load that adds, changes or takes back a rate, with the first load whose lines may have used the rate
-- that it replaces. A file that only repeats known rates, or adds those of days to come, affects no posted line.
with sent as (

    {{ imported(source('imports', 'import_fx_rates'), reversed=true) }}

),

compared as (

    select
        organization_id,
        cast(rate_date as date) as rate_date,
        _load_id,
        _reversed_load_id,
        coalesce(rate = lag(case when _reversed_load_id is null then rate end) over (
            partition by organization_id, rate_date, base_currency_code, quote_currency_code order by _load_id
        ), false) as is_repeated
    from sent

),

changes as (

    select
        organization_id,
        _load_id as load_id,
        min(rate_date) as first_date
    from compared
    where not is_repeated
    group by organization_id, _load_id
    union all
    select
        organization_id,
        _reversed_load_id as load_id,
        min(rate_date) as first_date
    from compared
    where _reversed_load_id is not null
    group by organization_id, _reversed_load_id

),

-- No line of a package takes the rate of a day after its cursor.
last_rate_days as (

    select
        organization_id,
        load_id,
        cursor_date as rate_date
    from {{ ref('int_loads') }}
    union all
    select
        organization_id,
        _load_id as load_id,
        max(rate_date) as rate_date
    from {{ ref('int_imported_entries') }}
    group by organization_id, _load_id

)

select
    changes.load_id,
    min(used.load_id) as first_affected_load_id
from changes
inner join last_rate_days as used on {{ same('changes', 'used') }} and changes.first_date <= used.rate_date
group by changes.load_id
