-- One row per line and record that it settles, as things now stand.
with items as (

    select * from {{ ref('int_settlement_items') }}
    where to_load = {{ forever() }}

)

select
    line.organization_id,
    matches.line_key,
    matches.record_key,
    matches.rule_name,
    line.item_type as line_type,
    line.item_date as line_date,
    line.currency_code,
    line.amount as line_amount,
    record.item_type as record_type,
    record.item_date as record_date,
    record.currency_code as record_currency_code,
    record.amount as record_amount,
    record.booking_id
from {{ ref('int_matches') }} as matches
inner join items as line on matches.line_key = line.item_key
inner join items as record on matches.record_key = record.item_key
where matches.to_load = {{ forever() }} and matches.rule_name != 'held'

union all

select
    line.organization_id,
    matches.line_key,
    matches.record_key,
    matches.rule_name,
    line.item_type as line_type,
    line.item_date as line_date,
    line.currency_code,
    line.amount as line_amount,
    'booking' as record_type,
    record.booked_date as record_date,
    record.currency_code as record_currency_code,
    record.total_amount as record_amount,
    record.booking_id
from {{ ref('int_document_matches') }} as matches
inner join {{ ref('int_documents') }} as line on matches.line_key = line.item_key
inner join {{ ref('fct_bookings') }} as record on matches.record_key = record.booking_key
