-- Matches a document to the booking whose reference or ID it gives. Case and punctuation do not matter. If several
-- bookings fit, each gets a row, and `int_document_matches` then declines them all.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with bookings as (

    select * from {{ ref('int_document_bookings') }}

),

names as (

    select
        organization_id,
        booking_key,
        {{ bare('booking_reference') }} as word
    from bookings
    union
    select
        organization_id,
        booking_key,
        {{ bare('booking_id') }} as word
    from bookings

)

select
    documents.item_key as line_key,
    names.booking_key
from {{ ref('int_documents') }} as documents
inner join names on {{ same('documents', 'names') }} and {{ bare('documents.item_reference') }} = names.word
where names.word != ''
