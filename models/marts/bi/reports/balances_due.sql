-- One row per booking with money still owed, by the customer or to them.
with bookings as (

    select
        *,
        cast(coalesce(balance_due_amount, total_amount - settled_amount) as decimal(18, 4)) as due_amount
    from {{ ref('fct_bookings') }}
    where not is_historical

)

select
    bookings.booking_key,
    bookings.organization_id,
    bookings.booking_reference,
    bookings.customer_key,
    bookings.booked_date,
    bookings.travel_date,
    {{ days_between('organizations.as_of_date', 'bookings.travel_date') }} as days_to_travel,
    case
        when bookings.due_amount < 0 then 'refund owed'
        when bookings.is_cancelled then 'cancelled'
        when bookings.travel_date < organizations.as_of_date then 'travelled'
        when bookings.travel_date is not null then 'upcoming'
        else 'undated'
    end as balance_state,
    bookings.currency_code,
    bookings.total_amount,
    bookings.due_amount as balance_due_amount
from bookings
inner join {{ ref('dim_organizations') }} as organizations
    on bookings.organization_id = organizations.organization_id
where bookings.due_amount != 0
