-- One row per supplier_id, product, valid_from, as last imported.
-- Generated from loader/landing/catalog/commission-rules.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_commission_rules'),
        key=['supplier_id', 'product', 'valid_from']
    ) }}

)

select
    organization_id,
    supplier_id,
    product,
    cast(commission_percent as decimal(9, 6)) as commission_percent,
    cast(valid_from as date) as valid_from,
    cast(valid_to as date) as valid_to,
    _run_id,
    _row,
    _line,
    _load_id
from sent
