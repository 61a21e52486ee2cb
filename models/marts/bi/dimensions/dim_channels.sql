-- One row per channel that Zaui or an import has named, and one per organization for none.
{{ config(unique_key=['channel_key']) }}

with changed as (

    {{ members(
        ref('channels'),
        id='channel_id',
        columns=['channel_name', 'channel_type', 'source_created_at'],
        mentions={'stg_booking_items': 'channel_id'},
        imports=['historical-bookings']
    ) }}

)

select
    member_key as channel_key,
    organization_id,
    channel_id,
    is_resolved,
    {{ member_label('channel_name', 'channel_id', 'channel') }} as channel_name,
    channel_type,
    _load_id,
    source_created_at as created_at
from changed
