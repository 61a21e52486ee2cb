-- One row per airline_name, iata_code, icao_code, country, as last imported.
-- Generated from loader/landing/catalog/airlines.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_airlines'),
        key=['airline_name', 'iata_code', 'icao_code', 'country']
    ) }}

)

select
    organization_id,
    airline_name,
    iata_code,
    icao_code,
    accounting_code,
    country,
    cast(is_active as boolean) as is_active,
    _run_id,
    _row,
    _line,
    _load_id
from sent
