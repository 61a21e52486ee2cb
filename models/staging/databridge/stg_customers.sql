-- One row per row of customers.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
select
    packages.organization_id,
    sent.customerId as customer_id,
    sent.status,
    sent.firstName as first_name,
    sent.lastName as last_name,
    sent.email,
    sent.phone,
    sent.addressLine1 as address_line1,
    sent.addressLine2 as address_line2,
    sent.city,
    sent.region,
    sent.postalCode as postal_code,
    sent.countryCode as country_code,
    {{ as_instant(unless_zero_date('sent.sourceCreatedAt')) }} as source_created_at,
    sent._load_id,
    packages.package_id as _package_id,
    sent._row
from {{ source('databridge', 'customers') }} as sent
inner join {{ ref('stg_packages') }} as packages on sent._load_id = packages.load_id
