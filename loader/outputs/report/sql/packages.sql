-- Each organization's latest packages. A failed package names no organization, so it takes its
-- source's. If that source has never loaded a package, it is shown to every organization.
with packages as (

    select
        *,
        max(organization_id) over (partition by source_name) as owner_id
    from monitoring.package_history

)

select
    organizations.organization_id,
    packages.package_id,
    packages.export_type,
    packages.period_end,
    packages.processing_result,
    packages.last_error_code,
    packages.loaded_count,
    packages.quarantined_count,
    packages.period_end > organizations.cursor_at or packages.period_end is null
    or packages.owner_id is null as is_past_cursor
from packages
inner join bi.dim_organizations as organizations
    on coalesce(packages.owner_id, organizations.organization_id) = organizations.organization_id
qualify
    row_number() over (
        partition by organizations.organization_id
        order by packages.first_attempted_at desc, packages.period_end desc, packages.package_id desc
    ) <= 7
order by packages.first_attempted_at desc, packages.period_end desc, packages.package_id desc
