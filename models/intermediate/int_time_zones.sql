-- One row per organization. The tag `settings` makes a change here rebuild every local date.
{{ config(tags=['settings']) }}

select
    organization_id,
    currency_code,
    {{ time_zone_or_utc('time_zone') }} as time_zone
from {{ ref('organizations') }}
