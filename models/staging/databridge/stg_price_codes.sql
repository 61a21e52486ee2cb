-- One row per row of price_codes.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
select
    packages.organization_id,
    sent.priceCodeId as price_code_id,
    sent.priceCodeName as price_code_name,
    {{ as_instant(unless_zero_date('sent.sourceCreatedAt')) }} as source_created_at,
    sent._load_id,
    packages.package_id as _package_id,
    sent._row
from {{ source('databridge', 'price_codes') }} as sent
inner join {{ ref('stg_packages') }} as packages on sent._load_id = packages.load_id
