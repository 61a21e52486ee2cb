-- Ranks the rules for documents. A document gets its booking from the highest rule that has a row for it, and gets
-- none if that rule offers several. Its imported ticket is kept either way.
{{ config(materialized='bridgehead_view') }}

with ticketed as (

    select * from {{ ref('int_document_rule_ticket_number') }}

),

direct as (

    select
        line_key,
        booking_key,
        1 as precedence
    from {{ ref('int_document_rule_confirmed') }}
    union all
    select
        line_key,
        booking_key,
        2 as precedence
    from {{ ref('int_document_rule_reference') }}
    union all
    select
        line_key,
        booking_key,
        3 as precedence
    from ticketed
    where booking_key is not null
    union all
    select
        line_key,
        booking_key,
        4 as precedence
    from {{ ref('int_document_rule_amount_and_date') }}

),

ranked_direct as (

    select
        *,
        min(precedence) over (partition by line_key) as best
    from direct

),

candidates as (

    select * from direct
    union all
    select
        links.line_key,
        related.booking_key,
        3 as precedence
    from {{ ref('int_document_rule_ticket') }} as links
    inner join ranked_direct as related on links.related_line_key = related.line_key
    where related.precedence = related.best and related.booking_key is not null

),

ranked as (

    select
        *,
        min(precedence) over (partition by line_key) as best
    from candidates

),

booked as (

    select
        line_key,
        min(booking_key) as booking_key,
        case min(precedence)
            when 1 then 'confirmed' when 2 then 'reference' when 3 then 'ticket' else 'amount and date'
        end as rule_name
    from ranked
    where precedence = best
    group by line_key
    having count(distinct booking_key) = 1

)

select
    coalesce(ticketed.line_key, booked.line_key) as line_key,
    ticketed.ticket_key,
    booked.booking_key,
    case when ticketed.line_key is null then booked.rule_name else 'ticket number' end as rule_name
from booked
full join ticketed on booked.line_key = ticketed.line_key
