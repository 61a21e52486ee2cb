-- Each booking's receivable is its balance, and its sale and tax are what it earns.
with bookings as (

    select * from {{ ref('fct_bookings') }}
    where not is_historical and _load_id > {{ audited_load(ref('journal_lines')) }}

),

posted as (

    select
        booking_key,
        sum(case when account_role = 'receivable' then debit_amount - credit_amount end) as receivable_amount,
        sum(case when account_role = 'receivable' and entry_type = 'sale' then debit_amount - credit_amount end)
            as sale_amount,
        sum(case when account_role = 'tax_payable' then credit_amount - debit_amount end) as tax_amount
    from {{ ref('journal_lines') }}
    where account_role in ('receivable', 'tax_payable') and booking_key in (select bookings.booking_key from bookings)
    group by booking_key

)

select bookings.booking_key
from bookings
left join posted on bookings.booking_key = posted.booking_key
where
    coalesce(posted.receivable_amount, 0) != bookings.balance_due_amount
    or coalesce(posted.sale_amount, 0) != bookings.total_amount
    or coalesce(posted.tax_amount, 0) != coalesce(bookings.tax_amount, 0)
