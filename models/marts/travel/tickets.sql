-- One row per ticket. After a booking is split, both halves may list a ticket. The newer document is used.
with tickets as (

    select
        *,
        row_number() over (
            partition by organization_id, ticket_number order by updated_at desc, _run_id desc, supplier_ref asc
        ) as recency
    from {{ ref('int_travel_records') }}
    where record_type = 'ticket'

)

select
    tickets.organization_id,
    {{ item_key('tickets.organization_id', 'ticket', ['tickets.ticket_number']) }} as ticket_key,
    tickets.ticket_number,
    tickets.primary_ticket_number,
    tickets.supplier_ref,
    pnrs.record_locator,
    pnrs.booking_id,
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
from tickets
left join {{ ref('pnrs') }} as pnrs on {{ same('tickets', 'pnrs', ['supplier_ref']) }}
left join {{ ref('int_supplier_statuses') }} as statuses on {{ same('tickets', 'statuses', ['supplier_status']) }}
where tickets.recency = 1
