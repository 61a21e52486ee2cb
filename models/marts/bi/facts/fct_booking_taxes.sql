-- One row per booking and tax name. Zaui may send a name twice; both rows count.
{{ replace_keys(unapplied(ref('int_bookings'))) }}

with bookings as (

    {{ unapplied(ref('int_bookings')) }}

),

taxes as (

    {{ unapplied_children('taxes') }}

),

rounded as (

    select
        organization_id,
        booking_id,
        tax_name,
        {{ rounded_tax_row(booking='organization_id, booking_id') }} as amount
    from taxes

),

summed_by_name as (

    select
        organization_id,
        booking_id,
        tax_name,
        {{ total('amount') }} as tax_amount
    from rounded
    group by organization_id, booking_id, tax_name

)

select
    {{ make_key(['named.organization_id', 'named.booking_id', 'named.tax_name']) }} as tax_key,
    bookings.booking_key,
    named.organization_id,
    named.booking_id,
    bookings.booked_date,
    named.tax_name,
    bookings.currency_code,
    case when bookings.is_unsold then 0 else named.tax_amount end as tax_amount,
    bookings._load_id
from summed_by_name as named
inner join bookings on {{ same('named', 'bookings', ['booking_id']) }}
