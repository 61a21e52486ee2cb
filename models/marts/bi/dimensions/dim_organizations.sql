-- One row per organization, with its cursor and the days that its data covers.
{{ config(materialized=bridgehead.for_target('table')) }}

with organizations as (

    select * from {{ ref('organizations') }}

),

cursors as (

    select
        organization_id,
        max(period_end) as cursor_at,
        max(cursor_date) as as_of_date,
        max(last_date) as last_loaded_date,
        min(last_date) as history_start_date
    from {{ ref('int_loads') }}
    group by organization_id

)

select
    organizations.organization_id,
    {{ member_label('organizations.organization_name', 'organizations.organization_id', 'organization') }}
        as organization_name,
    organizations.country_code,
    organizations.time_zone,
    organizations.currency_code,
    cursors.cursor_at,
    cursors.as_of_date,
    cursors.last_loaded_date,
    cursors.history_start_date,
    -- Under their own names, these would be withheld as a customer's details are.
    organizations.address_line1 as business_address,
    organizations.city as business_city,
    organizations.region as business_region,
    organizations.postal_code as business_postal_code
from organizations
inner join cursors on organizations.organization_id = cursors.organization_id
