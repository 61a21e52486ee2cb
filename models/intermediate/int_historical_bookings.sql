-- One row per imported booking that Zaui has not sent. It appears once its organization has a package.
-- It has no transactions, so what was paid is its total less its balance.
with imported as (

    select * from {{ ref('input_historical_bookings') }} as bookings
    where not exists (
        select 1 from {{ ref('bookings') }} as sent
        where {{ same('bookings', 'sent', ['booking_id']) }}
    )

),

described as (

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
        {{ cancellation_flags('imported.cancelled_date') }},
        imported.guest_count,
        coalesce(imported.currency_code, zones.currency_code) as known_currency_code,
        imported.subtotal_amount as sent_subtotal_amount,
        imported.tax_amount as sent_tax_amount,
        imported.total_amount as sent_total_amount,
        imported.total_amount as sent_sale_amount,
        imported.balance_due_amount as sent_balance_amount,
        cast(imported.total_amount - coalesce(imported.balance_due_amount, 0) as decimal(18, 4)) as paid_amount,
        0 as discount_amount,
        imported._row
    from imported
    inner join {{ ref('int_time_zones') }} as zones on {{ same('imported', 'zones') }}
    left join {{ ref('int_statuses') }} as statuses
        on
            {{ same('imported', 'statuses') }}
            and statuses.applies_to = 'booking'
            and statuses.status = {{ seed_word('imported.booking_status') }}

)

select
    booking_key,
    organization_id,
    booking_id,
    booking_reference,
    customer_id,
    offering_id,
    channel_id,
    booked_date,
    travel_date,
    cancelled_date,
    booking_status,
    is_status_mapped,
    is_cancelled,
    is_limited_to_paid,
    guest_count,
    known_currency_code as currency_code,
    subtotal_amount,
    tax_amount,
    total_amount,
    sent_subtotal_amount,
    sent_tax_amount,
    sent_total_amount,
    sent_balance_amount as cutover_balance_amount,
    _row
from ({{ with_earned_amounts('described') }}) as earned
