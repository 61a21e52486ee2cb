-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/bank-statement.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_bank_statement_statements'),
        reversed=true
    ) }}

)

select
    organization_id,
    account_id,
    cast(statement_number as integer) as statement_number,
    statement_id,
    currency_code,
    cast(opening_date as date) as opening_date,
    cast(opening_amount as decimal(18, 4)) as opening_amount,
    cast(closing_date as date) as closing_date,
    cast(closing_amount as decimal(18, 4)) as closing_amount,
    _run_id,
    _row,
    _line,
    _load_id,
    _reversed_load_id
from sent
