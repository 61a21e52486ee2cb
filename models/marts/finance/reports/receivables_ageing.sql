-- One row per organization, currency and age. A balance is due on the travel date, or on the booking date if there
-- is none. A data test checks that the journal's receivable equals each booking's balance.
with balances as (

    select
        balances.*,
        {{ days_between('coalesce(balances.travel_date, balances.booked_date)', 'organizations.as_of_date') }}
            as days_overdue
    from {{ ref('balances_due') }} as balances
    inner join {{ ref('dim_organizations') }} as organizations on {{ same('balances', 'organizations') }}

),

banded as (

    select
        *,
        {{ age_band('balance_due_amount', 'days_overdue') }} as age_band
    from balances

)

select
    organization_id,
    currency_code,
    age_band,
    count(*) as booking_count,
    {{ total('balance_due_amount') }} as balance_due_amount
from banded
group by organization_id, currency_code, age_band
