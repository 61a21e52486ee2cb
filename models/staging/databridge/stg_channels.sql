-- One row per row of channels.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
select
    packages.organization_id,
    sent.channelId as channel_id,
    sent.channelName as channel_name,
    sent.channelType as channel_type,
    {{ as_instant(unless_zero_date('sent.sourceCreatedAt')) }} as source_created_at,
    sent._load_id,
    packages.package_id as _package_id,
    sent._row
from {{ source('databridge', 'channels') }} as sent
inner join {{ ref('stg_packages') }} as packages on sent._load_id = packages.load_id
