-- One row per accepted row of each committed run, except reversed runs.
-- Generated from loader/landing/catalog/hotel-availability.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_hotel_availability')
    ) }}

)

select
    organization_id,
    supplier_code,
    cast(snapshot_at as {{ bridgehead.type_instant() }}) as snapshot_at,
    cast(expires_at as {{ bridgehead.type_instant() }}) as expires_at,
    cast(ttl_seconds as integer) as ttl_seconds,
    hotel_id,
    hotel_name,
    cast(check_in_date as date) as check_in_date,
    cast(check_out_date as date) as check_out_date,
    room_type,
    rate_plan,
    cast(room_count as integer) as room_count,
    currency_code,
    cast(total_amount as decimal(18, 4)) as total_amount,
    _run_id,
    _row,
    _line,
    _load_id
from sent
