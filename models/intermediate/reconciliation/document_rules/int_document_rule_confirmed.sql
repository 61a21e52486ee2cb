-- Matches a document to the booking that a person named. Any other decision gives a row with no booking, which
-- outranks the other rules and so leaves the document unmatched.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

select
    decisions.line_key,
    decisions.record_key as booking_key
from {{ ref('int_documents') }} as documents
inner join {{ ref('int_decisions') }} as decisions on documents.item_key = decisions.line_key
where decisions.to_load = {{ forever() }}
