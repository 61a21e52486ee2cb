-- One row per tax name and month, in the home currency. Zaui does not say which lines a tax applies to, so a booking's
-- sales in a month count under each tax that it was charged in that month. Gift certificates are not sales.
with amounts as (

    select
        organization_id,
        {{ month_of('posting_date') }} as posting_month,
        booking_key,
        case when account_role = 'tax_payable' then detail end as tax_name,
        sum(home_credit_amount - home_debit_amount) as amount,
        count(*) - count(home_debit_amount) as unconverted_count
    from {{ ref('journal_lines') }}
    where entry_type = 'sale' and account_role in ('revenue', 'deferred_revenue', 'unallocated_sales', 'tax_payable')
    group by
        organization_id, {{ month_of('posting_date') }}, booking_key,
        case when account_role = 'tax_payable' then detail end

),

paired as (

    select
        *,
        sum(case when tax_name is null then amount end) over same_booking as sales_amount,
        count(tax_name) over same_booking as tax_count
    from amounts
    window same_booking as (partition by organization_id, posting_month, booking_key)

),

taxes as (

    select
        organization_id,
        posting_month,
        coalesce(tax_name, '(no tax)') as tax_name,
        case when sum(unconverted_count) = 0 then {{ total('sales_amount') }} end as sales_amount,
        case when sum(unconverted_count) = 0 then {{ total('case when tax_count > 0 then amount end') }} end
            as tax_amount
    from paired
    where tax_name is not null or tax_count = 0
    group by organization_id, posting_month, coalesce(tax_name, '(no tax)')

),

month_ends as (

    select
        organization_id,
        month_end_date as as_of_date
    from {{ ref('periods') }}

),

rates as (

    {{ tax_rates('month_ends') }}

)

select
    taxes.*,
    rates.rate_percent,
    {{ ratio('taxes.tax_amount * 100', 'rates.rate_percent') }} as taxable_amount
from taxes
left join rates
    on
        {{ same('taxes', 'rates') }}
        and rates.as_of_date = last_day(taxes.posting_month)
        and rates.tax_word = {{ seed_word('taxes.tax_name') }}
