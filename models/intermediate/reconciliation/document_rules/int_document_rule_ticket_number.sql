-- Matches a document to the imported ticket that has its own number or, failing that, its related number. It also
-- gives that ticket's booking, if there is one. It declines when a person has made any decision on the document.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with undecided as (

    select * from {{ ref('int_documents') }}
    where item_key not in (select decided.line_key from {{ ref('int_document_rule_confirmed') }} as decided)

),

tickets as (

    select * from {{ ref('int_tickets') }}

),

ticketed as (

    select
        undecided.item_key as line_key,
        undecided.organization_id,
        coalesce(own.ticket_key, related.ticket_key) as ticket_key,
        coalesce(own.booking_id, related.booking_id) as booking_id
    from undecided
    left join tickets as own on {{ same('undecided', 'own', ['ticket_number']) }}
    left join tickets as related
        on {{ same('undecided', 'related') }} and undecided.related_number = related.ticket_number

)

select
    ticketed.line_key,
    ticketed.ticket_key,
    bookings.booking_key
from ticketed
left join {{ ref('int_document_bookings') }} as bookings on {{ same('ticketed', 'bookings', ['booking_id']) }}
where ticketed.ticket_key is not null
