-- One row per organization. As `settings`, a change here rebuilds every local date.
{{ config(tags=['settings']) }}

select
    organization_id,
    currency_code,
    {{ time_zone_or_utc('time_zone') }} as time_zone
from {{ ref('organizations') }}
