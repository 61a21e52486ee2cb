select
    format(
        'The entry that starts on line {} has the ID and date of one in run {}.',
        min(accepted._line), min(held._run_id)
    ) as finding
from accepted
inner join held_manual_journal as held using (journal_id, posting_date)
group by journal_id
order by min(accepted._line)
