-- One row per airport_code, as last imported.
-- Generated from loader/landing/catalog/airports.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_airports'),
        key=['airport_code']
    ) }}

)

select
    organization_id,
    iata_code,
    icao_code,
    airport_code,
    airport_name,
    city_name,
    country,
    time_zone,
    cast(latitude as decimal(38, 18)) as latitude,
    cast(longitude as decimal(38, 18)) as longitude,
    _run_id,
    _row,
    _line,
    _load_id
from sent
