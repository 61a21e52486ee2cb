-- No booking posts after its package's cursor. An imported entry may have any date, even if a package matches it.
-- So may the opening voucher, to which a package from before the cutover adds lines dated on the cutover.
select
    journal.organization_id,
    journal.posting_date
from {{ ref('journal_summary') }} as journal
inner join {{ ref('int_loads') }} as loads on journal._load_id = loads.load_id
where
    journal.posting_date > loads.cursor_date
    and journal.entry_type not in ('bank_line', 'gateway_line', 'opening')
    and journal.restated_date is null
