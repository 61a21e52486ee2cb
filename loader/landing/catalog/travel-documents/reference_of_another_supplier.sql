select
    format(
        'Run {} has the reference on line {} from another supplier, and one booking would replace the other.',
        max(held._run_id), sent._line
    )
from accepted as sent
inner join held_travel_documents as held using (supplier_ref, record_type, document_type)
where document_type = 'booking' and record_type = 'pnr' and sent.supplier_code != held.supplier_code
group by sent._line
