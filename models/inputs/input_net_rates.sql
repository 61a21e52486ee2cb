-- One row per supplier_id, product, currency_code, valid_from, as last imported.
-- Generated from loader/landing/catalog/net-rates.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_net_rates'),
        key=['supplier_id', 'product', 'currency_code', 'valid_from']
    ) }}

)

select
    organization_id,
    supplier_id,
    product,
    cast(net_amount as decimal(18, 4)) as net_amount,
    currency_code,
    contract_reference,
    cast(valid_from as date) as valid_from,
    cast(valid_to as date) as valid_to,
    _run_id,
    _row,
    _line,
    _load_id
from sent
