-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/opening-balances.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_opening_balances'),
        reversed=true
    ) }}

)

select
    organization_id,
    cast(balance_date as date) as balance_date,
    account_code,
    cast(debit_amount as decimal(18, 4)) as debit_amount,
    cast(credit_amount as decimal(18, 4)) as credit_amount,
    cast(amount as decimal(18, 4)) as amount,
    currency_code,
    _run_id,
    _row,
    _line,
    _load_id,
    _reversed_load_id
from sent
