-- One row per imported row of a BSP or ARC billing, reversed ones included, with the kind of document that it is.
{{ config(materialized='bridgehead_view') }}

with statuses as (

    {{ resolved_travel_statuses() }}

),

billed as (

    {% for model_name in ['input_bsp_hot', 'input_bsp_agtdata', 'input_arc_report'] %}
        select
            organization_id,
            document_number,
            transaction_code,
            issue_date,
            period_end,
            airline_code,
            related_document_number,
            record_locator,
            currency_code,
            total_amount,
            remittance_amount,
            _row,
            _load_id,
            _reversed_load_id
        from {{ ref(model_name) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

codes as (

    select distinct
        organization_id,
        transaction_code
    from billed

),

kinds as (

    select
        codes.organization_id,
        codes.transaction_code,
        {{ kind_of_code('codes.transaction_code', 'statuses.status', 'statuses.meaning') }} as document_kind
    from codes
    left join statuses on {{ same('codes', 'statuses') }} and statuses.applies_to = 'document'
    group by codes.organization_id, codes.transaction_code

)

select
    billed.*,
    kinds.document_kind,
    {{ is_memo_kind('kinds.document_kind') }} as is_memo
from billed
inner join kinds on {{ same('billed', 'kinds', ['transaction_code']) }}
