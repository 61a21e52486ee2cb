-- One row per imported row and booking that it is about, for `loader erase` to follow. Erasure happens in the loader's
-- warehouse, so Spark has no use for it.
{{ config(materialized='bridgehead_view', enabled=target.type == 'duckdb') }}

select distinct
    linked.organization_id,
    linked.booking_id,
    copies.kind,
    copies._run_id as run_id,
    copies._row as file_row,
    copies.item_key,
    linked.kept_words
from {{ ref('line_bookings') }} as linked
inner join {{ ref('line_copies') }} as copies on {{ same('linked', 'copies', ['item_key']) }}
