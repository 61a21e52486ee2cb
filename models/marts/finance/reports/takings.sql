-- One row per method, currency and day.
{% set is_payment = "entry_type = 'payment' and account_role not in ('receivable', 'unexplained_balance')" %}

with journal as (

    {{ with_restatements_netted(is_payment) }}

)

select
    organization_id,
    currency_code,
    posting_date,
    detail as method_name,
    account_role = 'clearing' as is_money,
    {{ total('debit_amount') }} as received_amount,
    {{ total('credit_amount') }} as refunded_amount,
    {{ total('debit_amount - credit_amount') }} as net_amount
from journal
-- A line with only a home amount, such as an exchange difference, is not a payment.
where debit_amount != 0 or credit_amount != 0
group by organization_id, currency_code, posting_date, detail, account_role
