-- One row per reseller, currency and month.
with journal as (

    {{ with_restatements_netted("account_role = 'commission_payable'") }}

)

select
    organization_id,
    currency_code,
    {{ month_of('posting_date') }} as posting_month,
    detail as reseller_id,
    {{ total('credit_amount') }} as accrued_amount,
    {{ total('debit_amount') }} as reversed_amount,
    {{ total('credit_amount - debit_amount') }} as net_amount
from journal
group by organization_id, currency_code, {{ month_of('posting_date') }}, detail
