-- One row per imported booking that Zaui has not sent. It appears once its organization has a package.
with imported as (

    select * from {{ ref('input_historical_bookings') }} as bookings
    where not exists (
        select 1 from {{ ref('bookings') }} as sent
        where {{ same('bookings', 'sent', ['booking_id']) }}
    )

)

select
    {{ make_key(['imported.organization_id', 'imported.booking_id']) }} as booking_key,
    imported.organization_id,
    imported.booking_id,
    imported.booking_reference,
    imported.customer_id,
    imported.offering_id,
    imported.channel_id,
    imported.booked_date,
    imported.travel_date,
    imported.cancelled_date,
    imported.booking_status,
    statuses.meaning is not null as is_status_mapped,
    imported.cancelled_date is not null or coalesce(statuses.meaning in ('cancelled', 'unsold'), false)
        as is_cancelled,
    imported.guest_count,
    coalesce(imported.currency_code, zones.currency_code) as currency_code,
    {{ zero_if_unsold('imported.subtotal_amount') }} as subtotal_amount,
    {{ zero_if_unsold('imported.tax_amount') }} as tax_amount,
    {{ zero_if_unsold('imported.total_amount') }} as total_amount,
    imported.balance_due_amount as cutover_balance_amount,
    imported._row
from imported
inner join {{ ref('int_time_zones') }} as zones on {{ same('imported', 'zones') }}
left join {{ ref('int_statuses') }} as statuses
    on
        {{ same('imported', 'statuses') }}
        and statuses.applies_to = 'booking'
        and statuses.status = {{ seed_word('imported.booking_status') }}
