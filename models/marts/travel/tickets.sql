-- One row per ticket, with its status and its PNR's record locator.
select
    tickets.organization_id,
    tickets.ticket_key,
    tickets.ticket_number,
    tickets.primary_ticket_number,
    tickets.supplier_ref,
    pnrs.record_locator,
    tickets.booking_id,
    coalesce(statuses.ticket_status, 'issued') as ticket_status,
    tickets.supplier_status,
    tickets.passenger_name,
    tickets.carrier_code,
    tickets.issue_date,
    tickets.currency_code,
    tickets.base_amount,
    tickets.tax_amount,
    tickets.total_amount,
    tickets.updated_at,
    tickets._run_id
from {{ ref('int_tickets') }} as tickets
left join {{ ref('int_travel_records') }} as pnrs
    on {{ same('tickets', 'pnrs', ['supplier_ref']) }} and pnrs.record_type = 'pnr'
left join {{ ref('int_supplier_statuses') }} as statuses on {{ same('tickets', 'statuses', ['supplier_status']) }}
