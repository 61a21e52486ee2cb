-- One row per agent that Zaui has sent or mentioned, and one per organization for none.
{{ config(unique_key=['agent_key']) }}

with changed as (

    {{ members(
        ref('agents'),
        id='agent_id',
        columns=['agent_name', 'agent_type', 'status', 'source_created_at'],
        mentions={
            'stg_booking_items': 'commissioned_agent_id',
            'stg_booking_transactions': 'reseller_agent_id'
        }
    ) }}

)

select
    member_key as agent_key,
    organization_id,
    agent_id,
    is_resolved,
    {{ member_label('null', 'agent_id', 'agent') }} as agent_label,
    agent_name,
    agent_type,
    status,
    _load_id,
    source_created_at as created_at
from changed
