-- The completed payments and refunds between two local days, with their bookings' references and a customer's name.
with latest as (

    select
        bookingid,
        max(_load_id) as _load_id,
        arg_max(bookingreference, _load_id) as reference,
    from raw.bookings
    group by bookingid

),

payers as (

    select
        items.bookingid,
        min(upper(people.firstname || ' ' || people.lastname)) as payer,
    from raw.booking_items as items
    inner join raw.customers as people on items.customerid = people.customerid
    group by items.bookingid

)

select
    transactionid as id,
    reference,
    payer,
    transactionmethodname as method,
    timezone('UTC', occurredat::timestamptz) as paid_at,
    timezone($1, occurredat::timestamptz)::date as paid_date,
    if(ledgerentry = 'credit', 1, -1) * amount::decimal(18, 2) as amount,
    if(ledgerentry = 'credit', 1, -1) * round(processedamount::decimal(28, 8), 2) as charged_amount,
from raw.booking_transactions
inner join latest using (bookingid, _load_id)
left join payers using (bookingid)
where transactionstatus = 'completed' and paid_date between $2 and $3
order by paid_at, id;
