-- One row per month end and balance that was open then. A certificate is sold on one booking and redeemed on another,
-- so gift certificates have one balance for all bookings.
{{ config(meta={'stays_a_view': true}) }}

{% set balance = 'organization_id, booking_key, booking_id, account_role, currency_code' %}

with lines as (

    select
        organization_id,
        case when account_role != 'gift_liability' then booking_key end as booking_key,
        case when account_role != 'gift_liability' then booking_id end as booking_id,
        account_role,
        currency_code,
        {{ month_of('posting_date') }} as posted_month,
        debit_amount - credit_amount as amount,
        home_debit_amount - home_credit_amount as home_amount
    from {{ ref('journal_lines') }}
    where
        account_role in ('receivable', 'deferred_revenue', 'gift_liability', 'unallocated_sales', 'unexplained_balance')

),

changes as (

    select
        {{ balance }},
        posted_month,
        {{ total('amount') }} as net_amount,
        {{ total('home_amount') }} as home_net_amount,
        count(*) > count(home_amount) as lacks_a_rate
    from lines
    group by {{ balance }}, posted_month

),

-- Each balance stands from the month in which it changed until the month of its next change.
spans as (

    select
        {{ balance }},
        posted_month,
        lead(posted_month) over in_order as next_month,
        sum(net_amount) over in_order as amount,
        sum(home_net_amount) over in_order as home_amount,
        max(case when lacks_a_rate then posted_month end) over in_order as unconverted_month
    from changes
    where net_amount != 0 or home_net_amount != 0 or lacks_a_rate
    window in_order as (partition by {{ balance }} order by posted_month)

),

-- The booking is described as it stood on the last day of the month.
dated as (

    select
        spans.*,
        months.posting_month,
        months.month_end_date,
        months.close_start_date,
        versions.travel_date,
        case when spans.account_role = 'receivable' then coalesce(versions.travel_date, versions.booked_date) end
            as due_date
    from {{ ref('periods') }} as months
    inner join spans
        on
            {{ up_to_month_end('spans', 'posted_month') }}
            and months.posting_month < coalesce(spans.next_month, date '9999-12-31')
    left join {{ ref('booking_history') }} as versions
        on
            spans.booking_key = versions.booking_key
            and months.month_end_date
            >= case when versions.version_number = 1 then date '0001-01-01' else versions.changed_date end
            and months.month_end_date < coalesce(versions.next_changed_date, date '9999-12-31')
    where spans.amount != 0 or (spans.home_amount != 0 and spans.unconverted_month is null)

)

select
    organization_id,
    posting_month,
    booking_key,
    booking_id,
    account_role,
    currency_code,
    cast(amount as decimal(18, 4)) as closing_amount,
    cast(case when coalesce(unconverted_month < close_start_date, true) then home_amount end as decimal(18, 4))
        as home_closing_amount,
    travel_date,
    due_date,
    case when account_role = 'receivable' then {{ age_band('amount', days_between('due_date', 'month_end_date')) }} end
        as age_band
from dated
