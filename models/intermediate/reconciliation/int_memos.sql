-- One row per airline memo and range of loads. Once a billing file charges a memo, that row replaces the one from
-- BSPlink's list, and the memo is dated at the end of the billing period.
{{ config(materialized='bridgehead_view') }}

with statuses as (

    {{ resolved_travel_statuses() }}

),

sent as (

    {% for model_name in ['input_bsp_hot', 'input_bsp_agtdata', 'input_arc_report'] %}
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
        from {{ ref(model_name) }} as billed
        where {{ is_memo('billed.transaction_code') }}
        union all
    {% endfor %}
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
    left join statuses
        on {{ same('listed', 'statuses', ['status']) }} and statuses.applies_to = 'memo'

),

keyed as (

    select
        *,
        {{ item_key('organization_id', 'memo', [bare('memo_number')]) }} as item_key
    from sent

)

{{ prevailing('keyed', 'item_key', 'is_billed desc, from_load desc, _row', [
    'organization_id', 'memo_number', 'issue_date', 'related_document_number', 'currency_code', 'amount'
]) }}
