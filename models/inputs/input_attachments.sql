-- One row per sha256, as last imported.
-- Generated from loader/landing/catalog/attachments.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_attachments'),
        key=['sha256']
    ) }}

)

select
    organization_id,
    sha256,
    media_type,
    booking_id,
    customer_id,
    supplier_id,
    file_name,
    note,
    _run_id,
    _row,
    _line,
    _load_id
from sent
