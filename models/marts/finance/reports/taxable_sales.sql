-- One row per tax name, currency and month. Zaui does not say which lines a tax applies to, so a booking's sales in
-- a month count under each tax that it was charged in that month. Gift certificates are not sales.
{{ config(meta={'stays_a_view': true}) }}

{% set booking = 'organization_id, posting_month, currency_code, booking_key' %}

with amounts as (

    select
        organization_id,
        {{ month_of('posting_date') }} as posting_month,
        currency_code,
        booking_key,
        case when account_role = 'tax_payable' then detail end as tax_name,
        sum(credit_amount - debit_amount) as amount,
        sum(home_credit_amount - home_debit_amount) as home_amount,
        count(*) - count(home_debit_amount) as unconverted_count
    from {{ ref('journal_lines') }}
    where entry_type = 'sale' and account_role in ('revenue', 'deferred_revenue', 'unallocated_sales', 'tax_payable')
    group by
        organization_id, {{ month_of('posting_date') }}, currency_code, booking_key,
        case when account_role = 'tax_payable' then detail end

),

paired as (

    select
        *,
        sum(case when tax_name is null then amount end) over same_booking as sales_amount,
        sum(case when tax_name is null then home_amount end) over same_booking as home_sales_amount,
        count(tax_name) over same_booking as tax_count
    from amounts
    window same_booking as (partition by {{ booking }})

)

select
    organization_id,
    currency_code,
    posting_month,
    coalesce(tax_name, '(no tax)') as tax_name,
    {{ total('sales_amount') }} as sales_amount,
    {{ total('case when tax_count > 0 then amount end') }} as tax_amount,
    case when sum(unconverted_count) = 0 then {{ total('home_sales_amount') }} end as home_sales_amount,
    case when sum(unconverted_count) = 0 then {{ total('case when tax_count > 0 then home_amount end') }} end
        as home_tax_amount
from paired
where tax_name is not null or tax_count = 0
group by organization_id, currency_code, posting_month, coalesce(tax_name, '(no tax)')
