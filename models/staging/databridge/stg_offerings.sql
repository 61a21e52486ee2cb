-- One row per row of offerings.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
select
    packages.organization_id,
    sent.offeringId as offering_id,
    sent.offeringType as offering_type,
    sent.sellableFamily as sellable_family,
    sent.activitySubtype as activity_subtype,
    sent.offeringName as offering_name,
    sent.status,
    cast({{ unless_zero_date('sent.bookableFrom') }} as date) as bookable_from,
    cast({{ unless_zero_date('sent.bookableTo') }} as date) as bookable_to,
    {{ as_instant(unless_zero_date('sent.sourceCreatedAt')) }} as source_created_at,
    {{ as_instant(unless_zero_date('sent.sourceModifiedAt')) }} as source_modified_at,
    sent._load_id,
    packages.package_id as _package_id,
    sent._row
from {{ source('databridge', 'offerings') }} as sent
inner join {{ ref('stg_packages') }} as packages on sent._load_id = packages.load_id
