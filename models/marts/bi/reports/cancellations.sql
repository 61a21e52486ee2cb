-- One row per organization, currency and month of booking: what was later cancelled or removed.
with parts as (

    select
        organization_id,
        currency_code,
        booked_date,
        'booking' as kind,
        is_cancelled,
        count(*) as row_count,
        0 as amount,
        0 as net_amount
    from {{ ref('fct_bookings') }}
    group by organization_id, currency_code, booked_date, is_cancelled
    union all
    select
        organization_id,
        currency_code,
        booked_date,
        'line' as kind,
        is_cancelled,
        count(*) as row_count,
        sum(gross_sales_amount) as amount,
        sum(net_sales_amount) as net_amount
    from {{ ref('fct_booking_items') }}
    where not is_guest_detail
    group by organization_id, currency_code, booked_date, is_cancelled
    union all
    select
        organization_id,
        currency_code,
        booked_date,
        'removal' as kind,
        false as is_cancelled,
        count(*) as row_count,
        sum(net_sales_amount) as amount,
        0 as net_amount
    from {{ ref('removed_items') }}
    group by organization_id, currency_code, booked_date

),

monthly as (

    select
        organization_id,
        currency_code,
        {{ month_of('booked_date') }} as booked_month,
        {{ tally("case when kind = 'booking' then row_count end") }} as booking_count,
        {{ tally("case when kind = 'booking' and is_cancelled then row_count end") }} as cancelled_booking_count,
        {{ tally("case when kind = 'line' and is_cancelled then row_count end") }} as cancelled_line_count,
        {{ tally("case when kind = 'removal' then row_count end") }} as removed_line_count,
        {{ total("case when kind = 'line' then amount end") }} as gross_sales_amount,
        {{ total("case when kind = 'line' and is_cancelled then amount - net_amount end") }} as cancelled_sales_amount,
        {{ total("case when kind = 'removal' then amount end") }} as removed_sales_amount
    from parts
    group by organization_id, currency_code, {{ month_of('booked_date') }}

)

select
    organization_id,
    currency_code,
    booked_month,
    booking_count,
    cancelled_booking_count,
    {{ ratio('cancelled_booking_count', 'booking_count') }} as cancellation_rate,
    cancelled_line_count,
    gross_sales_amount,
    cancelled_sales_amount,
    {{ ratio('cancelled_sales_amount', 'gross_sales_amount') }} as cancelled_sales_rate,
    removed_line_count,
    removed_sales_amount
from monthly
