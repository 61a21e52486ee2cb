-- One row per aircraft_name, iata_code, icao_code, as last imported.
-- Generated from loader/landing/catalog/aircraft-types.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_aircraft_types'),
        key=['aircraft_name', 'iata_code', 'icao_code']
    ) }}

)

select
    organization_id,
    aircraft_name,
    iata_code,
    icao_code,
    _run_id,
    _row,
    _line,
    _load_id
from sent
