-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/bank-statement.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_bank_statement'),
        reversed=true
    ) }}

)

select
    organization_id,
    account_id,
    cast(statement_number as integer) as statement_number,
    cast(entry_date as date) as entry_date,
    cast(value_date as date) as value_date,
    cast(amount as decimal(18, 4)) as amount,
    cast(money_in as decimal(18, 4)) as money_in,
    cast(money_out as decimal(18, 4)) as money_out,
    direction,
    status,
    currency_code,
    cast(balance_amount as decimal(18, 4)) as balance_amount,
    transaction_code,
    bank_reference,
    payer_reference,
    counterparty,
    narrative,
    _run_id,
    _row,
    _line,
    _load_id,
    _reversed_load_id
from sent
