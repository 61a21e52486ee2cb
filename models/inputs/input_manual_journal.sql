-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/manual-journal.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_manual_journal'),
        reversed=true
    ) }}

)

select
    organization_id,
    journal_id,
    cast(posting_date as date) as posting_date,
    account_code,
    cast(debit_amount as decimal(18, 4)) as debit_amount,
    cast(credit_amount as decimal(18, 4)) as credit_amount,
    cast(amount as decimal(18, 4)) as amount,
    currency_code,
    description,
    _run_id,
    _row,
    _line,
    _load_id,
    _reversed_load_id
from sent
