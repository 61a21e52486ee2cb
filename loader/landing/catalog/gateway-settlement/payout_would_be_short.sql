-- A payout with no line of its own is the sum of the lines that it includes, so none of those may be left out.
with known as (

    select
        gateway,
        transaction_id,
        if(line_type = 'payout', coalesce(payout_id, source_id), null) as own_payout_id
    from accepted
    union all
    select
        gateway,
        transaction_id,
        if(line_type = 'payout', coalesce(payout_id, source_id), null) as own_payout_id
    from current_gateway_settlement

)

select format('Line {} cannot be imported, and its payout would be wrong without it. {}', sent._line, reason) as finding
from sent
inner join verdicts using (_row)
anti join known on sent.gateway = known.gateway and sent.payout_id = known.own_payout_id
anti join known as again using (gateway, transaction_id)
where sent.payout_id is not null and sent.line_type != 'payout' and coalesce(is_settled(sent.provider_status), true)
order by sent._line
