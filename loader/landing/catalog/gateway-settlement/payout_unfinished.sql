with ended as (

    select
        gateway,
        payout_id
    from accepted
    where line_type = 'payout' or not has_more
    union all
    select
        gateway,
        payout_id
    from held_gateway_settlement
    where line_type = 'payout' or not has_more

)

select distinct
    format(
        'Payout {} may have more lines, so it is booked only once its last page or the payout itself is imported.',
        payout_id
    ) as finding
from accepted
anti join ended using (gateway, payout_id)
where has_more
order by finding
