with totals as (
    select
        sum(total_amount) filter (where record_type = 'fare') as fares,
        max(total_amount) filter (where record_type in ('pnr', 'offer')) as stated,
        min(_line) filter (where record_type in ('pnr', 'offer')) as line
    from accepted
    where document_type in ('booking', 'offer')
    group by supplier_ref, snapshot_at, currency_code
)

select format('The fares come to {}, and the total on line {} is {}.', money(fares), line, money(stated))
from totals
where fares != stated
