-- Some files also list attempts. Only these statuses say that the money moved.
create or replace temp macro is_settled(status) as
status in (
    'paid', 'processed', 'valid', 'validated', 'succeeded', 'success', 'settled', 'captured', 'completed', 'available'
);

create or replace temp macro has_right_sign(line_type, gross) as
case
    when line_type = 'charge' then gross >= 0
    when line_type in ('refund', 'payout') then gross <= 0
end;

-- What the customer paid is kept only if it was converted, and takes the sign of the line.
create or replace temp macro customer_paid(amount, code, settled_code, gross, net) as
if(code = settled_code, null, abs(amount) * sign(coalesce(gross, net)));
