-- One row per current BSP or ARC document, memo and supplier line, with the references that lead to its booking.
-- Matching one of these posts nothing to the journal, so no history is kept.
{{ config(materialized='bridgehead_view') }}

with billed as (

    select
        *,
        {{ document_key() }} as item_key
    from {{ ref('int_air_documents') }}
    where _reversed_load_id is null and not is_memo

),

ranked as (

    select
        *,
        row_number() over (partition by item_key order by _load_id desc, _row asc) as recency
    from billed

)

select
    item_key,
    organization_id,
    'BSP document' as item_type,
    airline_code as detail,
    issue_date as item_date,
    {{ bare('document_number') }} as ticket_number,
    {{ bare('related_document_number') }} as related_number,
    record_locator as item_reference,
    document_kind = 'sale' as is_sale,
    currency_code,
    total_amount as amount
from ranked
where recency = 1

union all

select
    item_key,
    organization_id,
    'memo' as item_type,
    null as detail,
    issue_date as item_date,
    null as ticket_number,
    {{ bare('related_document_number') }} as related_number,
    null as item_reference,
    false as is_sale,
    currency_code,
    amount
from {{ ref('int_memos') }}
where to_load = {{ forever() }} and amount != 0

union all

select
    {{ item_key('organization_id', 'supplier', [
        'supplier_id', 'document_number', 'cast(line_date as string)', 'booking_reference', 'ticket_number',
        'currency_code', 'cast(amount as string)', 'occurrence'
    ]) }} as item_key,
    organization_id,
    'supplier line' as item_type,
    supplier_id as detail,
    line_date as item_date,
    null as ticket_number,
    {{ bare('ticket_number') }} as related_number,
    booking_reference as item_reference,
    amount > 0 as is_sale,
    currency_code,
    amount
from {{ ref('input_supplier_statement') }}
