-- Matches a BSP document that names nothing to a booking of the same total, made on its issue date or up to three
-- days earlier. It declines when either has a second candidate, or when an earlier rule has taken either. A
-- supplier's line is never matched this way, because its amount is a cost and not the booking's price.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with earlier as (

    select
        line_key,
        booking_key
    from {{ ref('int_document_rule_confirmed') }}
    union all
    select
        line_key,
        booking_key
    from {{ ref('int_document_rule_reference') }}
    union all
    select
        line_key,
        booking_key
    from {{ ref('int_document_rule_ticket_number') }}

),

documents as (

    select * from {{ ref('int_documents') }}
    where
        item_type = 'BSP document' and item_reference is null and related_number is null
        and item_key not in (select earlier.line_key from earlier)

),

items as (

    select
        item_key,
        true as is_line,
        organization_id,
        currency_code,
        amount,
        item_date
    from documents
    union all
    select
        booking_key as item_key,
        false as is_line,
        organization_id,
        currency_code,
        total_amount as amount,
        booked_date as item_date
    from {{ ref('int_document_bookings') }}
    where
        total_amount in (select documents.amount from documents)
        and booking_key not in (
            select earlier.booking_key from earlier
            where earlier.booking_key is not null
        )

),

-- Documents keep no history, so every row gets the same span of loads.
candidates as (

    select
        item_key,
        is_line,
        concat_ws('|', organization_id, currency_code, amount) as match_key,
        {{ day_number('item_date') }} as period,
        0 as periods_before,
        3 as periods_after,
        0 as from_load,
        1 as to_load
    from items

)

select
    line_key,
    record_key as booking_key
from ({{ only_candidates('candidates') }}) as pairs
