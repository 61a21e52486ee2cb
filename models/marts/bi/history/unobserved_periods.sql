-- One row per stretch of days that no nightly package covers: before a bootstrap.
{{ config(materialized=bridgehead.for_target('table')) }}

with ordered as (

    select
        *,
        lag(last_date) over (partition by organization_id order by load_id) as previous_date
    from {{ ref('int_loads') }}

)

select
    organization_id,
    coalesce(previous_date + 1, date '0001-01-01') as first_date,
    last_date - 1 as last_date
from ordered
where is_bootstrap and (previous_date is null or previous_date + 1 < last_date)
