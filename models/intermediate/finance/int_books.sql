-- One row per organization, with what shapes its whole journal. The tag `settings` makes a change here build the
-- journal again.
{{ config(materialized=bridgehead.for_target('table'), tags=['settings']) }}

with openings as (

    select
        organization_id,
        max(balance_date) as cutover_date,
        max(_load_id) as opening_load_id
    from {{ ref('input_opening_balances') }}
    where _reversed_load_id is null
    group by organization_id

),

closes as (

    select
        organization_id,
        close_id,
        closed_through < lag(closed_through) over (partition by organization_id order by close_id) as is_reopening
    from {{ source('ops', 'period_closes') }}

),

reopenings as (

    select
        organization_id,
        max(close_id) as last_reopening_id
    from closes
    where is_reopening
    group by organization_id

)

select
    organizations.organization_id,
    organizations.currency_code as home_currency_code,
    openings.cutover_date,
    openings.opening_load_id,
    reopenings.last_reopening_id
from {{ ref('organizations') }} as organizations
left join openings on {{ same('organizations', 'openings') }}
left join reopenings on {{ same('organizations', 'reopenings') }}
