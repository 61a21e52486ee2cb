-- One row per booking and tax name.
{{ replace_keys(unapplied(ref('int_bookings'))) }}

with bookings as (

    {{ unapplied(ref('int_bookings')) }}

),

sent as (

    {{ unapplied_children('taxes') }}

),

taxes as (

    {{ describe_taxes('sent', 'bookings') }}

)

select
    {{ make_key(['organization_id', 'booking_id', 'tax_name']) }} as tax_key,
    booking_key,
    organization_id,
    booking_id,
    booked_date,
    tax_name,
    currency_code,
    tax_amount,
    booking_load_id as _load_id,
    sent_tax_amount,
    modified_at
from taxes
