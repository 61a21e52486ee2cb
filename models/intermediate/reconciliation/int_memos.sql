-- One row per airline memo and span of loads. Once a billing file charges a memo, that row replaces the one from
-- BSPlink's list, and the memo is dated at the end of the billing period.
{{ config(materialized='bridgehead_view') }}

with statuses as (

    {{ resolved_travel_statuses() }}

),

sent as (

    select
        billed.organization_id,
        billed.document_number as memo_number,
        coalesce(billed.period_end, billed.issue_date) as issue_date,
        billed.related_document_number,
        billed.currency_code,
        coalesce(billed.remittance_amount, billed.total_amount) as amount,
        true as is_billed,
        billed._row,
        {{ imported_span('billed') }}
    from {{ ref('int_air_documents') }} as billed
    where billed.is_memo
    union all
    select
        listed.organization_id,
        listed.memo_number,
        listed.issue_date,
        listed.related_document_number,
        listed.currency_code,
        case
            when statuses.meaning = 'not posted' then 0
            when listed.memo_type = 'adm' then abs(listed.amount)
            else -abs(listed.amount)
        end as amount,
        false as is_billed,
        listed._row,
        {{ imported_span('listed') }}
    from {{ ref('input_bsp_memos') }} as listed
    -- A memo whose word is not in the seed keeps the status that it was imported with.
    left join statuses as words
        on {{ same('listed', 'words') }} and words.applies_to = 'memo word' and listed.provider_status = words.status
    left join statuses
        on
            {{ same('listed', 'statuses') }}
            and statuses.applies_to = 'memo'
            and statuses.status = coalesce(words.meaning, listed.status)

),

keyed as (

    select
        *,
        {{ memo_key('memo_number') }} as item_key
    from sent

)

{{ prevailing('keyed', 'item_key', 'is_billed desc, from_load desc, _row', [
    'organization_id', 'memo_number', 'issue_date', 'related_document_number', 'currency_code', 'amount'
]) }}
