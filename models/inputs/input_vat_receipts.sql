-- One row per tax_name, period_start, currency_code, as last imported.
-- Generated from loader/landing/catalog/vat-receipts.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_vat_receipts'),
        key=['tax_name', 'period_start', 'currency_code']
    ) }}

)

select
    organization_id,
    tax_name,
    cast(period_start as date) as period_start,
    cast(period_end as date) as period_end,
    filed_reference,
    cast(filed_date as date) as filed_date,
    cast(tax_amount as decimal(18, 4)) as tax_amount,
    currency_code,
    _run_id,
    _row,
    _line,
    _load_id
from sent
