-- One row per possible match between a customer's or supplier's name and a listed entry, with the review decision.
{{ config(materialized='bridgehead_view', schema='compliance', tags=['imports']) }}

with said as (

    select
        *,
        {{ folded_name('screened_name') }} as folded_name
    from {{ ref('input_screening_decisions') }}
    where review_decision is not null

),

decisions as (

    select
        *,
        row_number() over (
            partition by organization_id, customer_id, supplier_id, folded_name, list_name, listing_id
            order by _load_id desc, _row asc
        ) as recency
    from said

)

select
    found.organization_id,
    found.customer_id,
    found.supplier_id,
    found.screened_name,
    found.match_score,
    found.match_reason,
    listed.matched_name,
    listed.list_name,
    listed.listing_id,
    listed.listed_name,
    listed.listing_type,
    listed.programs,
    listed.listing_remarks,
    decisions.review_decision,
    decisions.reviewed_by,
    decisions.review_note
from {{ ref('int_screening_matches') }} as found
inner join {{ ref('int_listed_words') }} as listed on found.name_number = listed.name_number and listed.is_first
left join decisions
    on
        {{ same('found', 'decisions', ['folded_name']) }}
        and found.customer_id is not distinct from decisions.customer_id
        and found.supplier_id is not distinct from decisions.supplier_id
        and listed.list_name = decisions.list_name
        and listed.listing_id = decisions.listing_id
        and decisions.recency = 1
