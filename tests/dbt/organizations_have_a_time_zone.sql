-- Warns of an organization with no time zone, whose local dates are then UTC dates.
{{ config(severity='warn') }}

select organization_id from {{ ref('organizations') }}
where time_zone is null
