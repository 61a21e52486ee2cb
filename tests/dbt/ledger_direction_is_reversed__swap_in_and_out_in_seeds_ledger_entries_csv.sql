-- Zaui does not say whether a payment is the credit or the debit, but its balances do. dbt prints only
-- a failed test's name, so the name says what to edit.
with votes as (

    select
        organization_id,
        {{ count_where('balance_due_amount = total_amount - settled_amount') }} as as_mapped,
        {{ count_where('balance_due_amount = total_amount + settled_amount') }} as reversed
    from {{ ref('fct_bookings') }}
    where settled_amount != 0 and not is_limited_to_paid
    group by organization_id

)

select * from votes
where reversed > as_mapped and reversed >= 3
