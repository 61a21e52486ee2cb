-- One row per tax name, currency and month.
with journal as (

    {{ with_restatements_netted("account_role = 'tax_payable'") }}

)

select
    organization_id,
    currency_code,
    {{ month_of('posting_date') }} as posting_month,
    detail as tax_name,
    {{ total('credit_amount') }} as charged_amount,
    {{ total('debit_amount') }} as reversed_amount,
    {{ total('credit_amount - debit_amount') }} as net_amount,
    case when sum(unconverted_count) = 0 then {{ total('home_credit_amount - home_debit_amount') }} end
        as home_net_amount
from journal
group by organization_id, currency_code, {{ month_of('posting_date') }}, detail
