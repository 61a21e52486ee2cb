-- Each line of Wise's transfer history has a source and a target. The direction says which of them is this account.
-- A transfer out that was refunded left the balance as it was, whereas a refund to the card is money in.
create or replace temp macro wise_status(side_name, way, state) as
case
    when upper(way) not in ('IN', 'OUT', 'NEUTRAL') then error('The direction is not IN, OUT or NEUTRAL.')
    when upper(way) = if(side_name ilike 'source%', 'IN', 'OUT') then 'other side'
    when upper(state) = 'REFUNDED' and upper(way) != 'IN' then 'reverted'
    when upper(state) in ('COMPLETED', 'REFUNDED', 'CANCELLED') then state
    else 'pending'
end;
