-- The lines of the runs that share a day with the file, and the file's own lines as the latest load.
-- If no run shares a day, every line is new and this table is empty.
with overlapping as (
    select distinct _run_id from bank_held semi join bank_sent using (book, entry_date)
),

lines as (
    select * from held_bank_statement semi join overlapping using (_run_id)
    union all by name
    select
        columns('^([^_]|_row$)'),
        this_file() as _run_id,
        this_file() as _load_id
    from accepted
    where exists (select 1 from overlapping)
)

select
    own_organization() as organization_id,
    account_id,
    currency_code,
    entry_date,
    amount,
    transaction_code,
    bank_reference,
    payer_reference,
    counterparty,
    narrative,
    cast(null as varchar) as payer_ids,
    _run_id,
    _row,
    _load_id,
    cast(null as integer) as _reversed_load_id
from lines
