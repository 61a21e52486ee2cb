-- One row per price code that Zaui has sent or mentioned, and one per organization for none.
{{ config(unique_key=['price_code_key']) }}

with changed as (

    {{ members(
        ref('price_codes'),
        id='price_code_id',
        columns=['price_code_name', 'source_created_at'],
        mentions={'stg_booking_items': 'price_code_id'}
    ) }}

)

select
    member_key as price_code_key,
    organization_id,
    price_code_id,
    is_resolved,
    {{ member_label('price_code_name', 'price_code_id', 'price code') }} as price_code_name,
    _load_id,
    source_created_at as created_at
from changed
