-- One row per row of agents.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
select
    packages.organization_id,
    sent.agentId as agent_id,
    sent.agentType as agent_type,
    sent.agentName as agent_name,
    sent.status,
    {{ as_instant(unless_zero_date('sent.sourceCreatedAt')) }} as source_created_at,
    sent._load_id,
    packages.package_id as _package_id,
    sent._row
from {{ source('databridge', 'agents') }} as sent
inner join {{ ref('stg_packages') }} as packages on sent._load_id = packages.load_id
