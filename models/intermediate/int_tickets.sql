-- One row per ticket, with its PNR's booking. After a PNR is split, two may list a ticket, and the later one wins.
{{ config(materialized=bridgehead.ephemeral_on_duckdb(), tags=['imports']) }}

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
    tickets.ticket_number,
    tickets.primary_ticket_number,
    tickets.supplier_ref,
    tickets.supplier_status,
    tickets.passenger_name,
    tickets.carrier_code,
    tickets.issue_date,
    tickets.currency_code,
    tickets.base_amount,
    tickets.tax_amount,
    tickets.total_amount,
    tickets.updated_at,
    tickets._run_id,
    {{ item_key('tickets.organization_id', 'ticket', ['tickets.ticket_number']) }} as ticket_key,
    booked.booking_id
from tickets
left join {{ ref('int_pnr_bookings') }} as booked on {{ same('tickets', 'booked', ['supplier_ref']) }}
where tickets.recency = 1
