-- One row per row of organization.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
select
    packages.organization_id,
    sent.organizationName as organization_name,
    sent.addressLine1 as address_line1,
    sent.city,
    sent.region,
    sent.postalCode as postal_code,
    sent.countryCode as country_code,
    sent.timeZone as time_zone,
    sent.currencyCode as currency_code,
    sent._load_id,
    packages.package_id as _package_id,
    sent._row
from {{ source('databridge', 'organization') }} as sent
inner join {{ ref('stg_packages') }} as packages on sent._load_id = packages.load_id
