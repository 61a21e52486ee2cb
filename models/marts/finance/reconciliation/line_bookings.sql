-- One row per line or PNR and booking that it is about: it was once matched to that booking, or has its reference.
{{ config(materialized=bridgehead.ephemeral_on_duckdb(), enabled=target.type == 'duckdb') }}

with items as (

    select * from {{ ref('int_settlement_items') }}

),

words as (

    select * from {{ ref('int_item_words') }}

),

known as (

    select distinct
        organization_id,
        word,
        case when word_type = 'booking' then regexp_replace(item_key, '^[^|]*.', '') end as booking_id
    from words
    where not is_line and word_type in ('reference', 'booking')

),

-- The words of a line that are some record's or booking's reference. Matching needs these, and no other word.
references_found as (

    select distinct
        line.organization_id,
        line.item_key,
        line.word,
        known.booking_id
    from words as line
    inner join known on {{ same('line', 'known', ['word']) }}
    where line.is_line and line.word_type = 'reference'

),

links as (

    select
        record.organization_id,
        matches.line_key as item_key,
        record.booking_id,
        {{ bare('record.item_reference') }} as word
    from {{ ref('int_matches') }} as matches
    inner join items as record on matches.record_key = record.item_key
    where matches.rule_name != 'held'
    union all
    select
        organization_id,
        item_key,
        booking_id,
        word
    from references_found
    union all
    select
        organization_id,
        line_key as item_key,
        booking_id,
        null as word
    from {{ ref('reconciliation_matches') }}
    where record_type in ('booking', 'ticket')
    union all
    select
        organization_id,
        supplier_ref as item_key,
        booking_id,
        null as word
    from {{ ref('pnrs') }}

)

select distinct
    organization_id,
    item_key,
    booking_id,
    string_agg(word, ' ') over (partition by organization_id, item_key) as kept_words
from links
qualify booking_id is not null
