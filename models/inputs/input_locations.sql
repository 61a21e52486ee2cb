-- One row per location_code, country_code, as last imported.
-- Generated from loader/landing/catalog/locations.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_locations'),
        key=['location_code', 'country_code']
    ) }}

)

select
    organization_id,
    location_code,
    location_name,
    location_type,
    country_code,
    time_zone,
    _run_id,
    _row,
    _line,
    _load_id
from sent
