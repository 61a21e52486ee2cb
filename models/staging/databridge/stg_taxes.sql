-- One row per row of taxes.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
select
    packages.organization_id,
    sent.bookingId as booking_id,
    sent.taxName as tax_name,
    cast(sent.amount as decimal(18, 6)) as amount,
    {{ as_instant(unless_zero_date('sent.lastDateModifiedAt')) }} as last_date_modified_at,
    sent._load_id,
    packages.package_id as _package_id,
    sent._row
from {{ source('databridge', 'taxes') }} as sent
inner join {{ ref('stg_packages') }} as packages on sent._load_id = packages.load_id
