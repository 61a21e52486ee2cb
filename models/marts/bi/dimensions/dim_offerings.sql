-- One row per offering that Zaui or an import has named, and one per organization for none.
{{ config(unique_key=['offering_key']) }}

with changed as (

    {{ members(
        ref('offerings'),
        id='offering_id',
        columns=[
            'offering_name', 'offering_type', 'sellable_family', 'activity_subtype', 'status',
            'bookable_from', 'bookable_to', 'source_created_at', 'source_modified_at'
        ],
        mentions={'stg_booking_items': 'offering_id'},
        imports=['historical-bookings']
    ) }}

)

select
    member_key as offering_key,
    organization_id,
    offering_id,
    is_resolved,
    {{ member_label('offering_name', 'offering_id', 'offering') }} as offering_name,
    offering_type,
    sellable_family,
    activity_subtype,
    status,
    _load_id,
    bookable_from,
    bookable_to,
    source_created_at as created_at,
    source_modified_at as modified_at
from changed
