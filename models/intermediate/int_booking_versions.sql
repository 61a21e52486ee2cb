-- One row per booking and package that sent it.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}

with versions as (

    {{ latest_rows(ref('stg_bookings'), key=['organization_id', 'booking_id', '_load_id']) }}

)

{{ describe_bookings('versions', ref('int_loads'), matching='bookings._load_id = zones.load_id') }}
