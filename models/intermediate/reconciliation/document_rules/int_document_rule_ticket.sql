-- Links a document to the other BSP documents for the ticket that it names, such as a memo or a refund to its sale.
-- `int_document_matches` gives it their booking, and declines if they are for different bookings.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with documents as (

    select * from {{ ref('int_documents') }}

)

select
    documents.item_key as line_key,
    related.item_key as related_line_key
from documents
inner join documents as related
    on
        {{ same('documents', 'related') }}
        and coalesce(documents.related_number, documents.ticket_number) = related.ticket_number
        and documents.item_key != related.item_key
