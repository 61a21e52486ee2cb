-- One row per customer_id, currency_code, effective_date, as last imported.
-- Generated from loader/landing/catalog/credit-limits.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_credit_limits'),
        key=['customer_id', 'currency_code', 'effective_date']
    ) }}

)

select
    organization_id,
    customer_id,
    cast(credit_limit as decimal(18, 4)) as credit_limit,
    currency_code,
    cast(effective_date as date) as effective_date,
    _run_id,
    _row,
    _line,
    _load_id
from sent
