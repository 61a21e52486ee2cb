select
    'The notice changes nothing, because no flight, ticket, fare, total or status was found in it. '
    || 'Retrieve the whole order, and import that.' as finding
from accepted
where document_type = 'change'
having bool_and(record_type = 'pnr' and supplier_status is null and total_amount is null)
