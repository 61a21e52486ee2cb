-- By a package, that is. An imported entry may have any date.
select
    journal.organization_id,
    journal.posting_date
from {{ ref('journal_summary') }} as journal
inner join {{ ref('int_loads') }} as loads on journal._load_id = loads.load_id
where journal.posting_date > loads.cursor_date
