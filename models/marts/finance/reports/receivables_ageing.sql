-- One row per organization, currency and age.
-- A data test checks that the journal's receivable equals each booking's balance.
select
    organization_id,
    currency_code,
    age_band,
    count(*) as booking_count,
    {{ total('balance_due_amount') }} as balance_due_amount
from {{ ref('balances_due') }}
group by organization_id, currency_code, age_band
