-- One row per booking with money still owed, by the customer or to them. A balance is due on the travel date, or on
-- the booking date if there is none.
with bookings as (

    select
        bookings.*,
        organizations.as_of_date,
        cast(coalesce(bookings.balance_due_amount, bookings.total_amount - bookings.settled_amount) as decimal(18, 4))
            as due_amount,
        {{ days_between('coalesce(bookings.travel_date, bookings.booked_date)', 'organizations.as_of_date') }}
            as days_overdue
    from {{ ref('fct_bookings') }} as bookings
    inner join {{ ref('dim_organizations') }} as organizations on {{ same('bookings', 'organizations') }}
    where not bookings.is_historical

)

select
    booking_key,
    organization_id,
    booking_reference,
    customer_key,
    booked_date,
    travel_date,
    {{ days_between('as_of_date', 'travel_date') }} as days_to_travel,
    case
        when due_amount < 0 then 'refund owed'
        when is_cancelled then 'cancelled'
        when travel_date < as_of_date then 'travelled'
        when travel_date is not null then 'upcoming'
        else 'undated'
    end as balance_state,
    currency_code,
    total_amount,
    due_amount as balance_due_amount,
    booking_id,
    days_overdue,
    {{ age_band('due_amount', 'days_overdue') }} as age_band
from bookings
where due_amount != 0
