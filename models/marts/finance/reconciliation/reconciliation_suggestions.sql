-- One row per bank line and record that only an amount and a date connect. It posts once a person confirms it.
{{ config(materialized='bridgehead_view') }}

select
    line.organization_id,
    line.item_key as line_key,
    record.item_key as record_key,
    line.account_name,
    line.item_date as line_date,
    line.currency_code,
    line.amount as line_amount,
    line.narrative,
    record.item_type as record_type,
    record.account_name as record_name,
    record.item_date as record_date,
    record.amount as record_amount,
    record.booking_id,
    record.item_reference
from {{ ref('int_rule_results') }} as results
inner join {{ ref('reconciliation_items') }} as line on results.line_key = line.item_key
inner join {{ ref('reconciliation_items') }} as record on results.record_key = record.item_key
where results.rule_name = 'suggested' and results.to_load = {{ forever() }} and line.match_state = 'open'
