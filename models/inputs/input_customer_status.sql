-- One row per customer_id, as last imported.
-- Generated from loader/landing/catalog/customer-status.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_customer_status'),
        key=['customer_id']
    ) }}

)

select
    organization_id,
    customer_id,
    status,
    _run_id,
    _row,
    _line,
    _load_id
from sent
