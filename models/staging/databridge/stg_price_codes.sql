-- One row per row of price_codes.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
with sent as (

    select * from {{ source('databridge', 'price_codes') }}

),

packages as (

    select * from {{ ref('stg_packages') }}

),

typed as (

    select
        packages.organization_id,
        sent.priceCodeId as price_code_id,
        sent.priceCodeName as price_code_name,
        {{ as_instant(unless_zero_date('sent.sourceCreatedAt')) }} as source_created_at,
        sent._load_id,
        packages.package_id as _package_id,
        sent._row
    from sent
    inner join packages on sent._load_id = packages.load_id

)

select * from typed
