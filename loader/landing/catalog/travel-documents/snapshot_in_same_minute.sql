select
    format(
        'The snapshot on line {} is from the same minute as one in run {}. Only the later of the two counts.',
        sent._line, max(held._run_id)
    )
from accepted as sent
inner join held_travel_documents as held using (supplier_ref, record_type, document_type)
where
    document_type in ('booking', 'offer')
    and record_type in ('pnr', 'offer')
    and date_trunc('minute', sent.snapshot_at) = date_trunc('minute', held.snapshot_at)
group by sent._line
