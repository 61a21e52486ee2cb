-- One row per accepted row of each committed run, except reversed runs.
-- Generated from loader/landing/catalog/watchlist.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_watchlist')
    ) }}

)

select
    organization_id,
    list_name,
    listed_name,
    listing_id,
    name_type,
    listing_type,
    programs,
    listing_remarks,
    file_part,
    cast(published_date as date) as published_date,
    cast(stated_count as integer) as stated_count,
    _run_id,
    _row,
    _line,
    _load_id
from sent
