-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/bsp-memos.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_bsp_memos'),
        reversed=true
    ) }}

)

select
    organization_id,
    memo_number,
    memo_type,
    cast(issue_date as date) as issue_date,
    airline_code,
    related_document_number,
    currency_code,
    cast(amount as decimal(18, 4)) as amount,
    status,
    note,
    _run_id,
    _row,
    _line,
    _load_id,
    _reversed_load_id
from sent
