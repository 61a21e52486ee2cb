-- One row per country_code, as last imported.
-- Generated from loader/landing/catalog/countries.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_countries'),
        key=['country_code']
    ) }}

)

select
    organization_id,
    country_code,
    country_name,
    alpha3_code,
    continent,
    _run_id,
    _row,
    _line,
    _load_id
from sent
