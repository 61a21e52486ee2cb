-- Makes a fee that the bank charged positive, and takes the net where the file has it.
-- The result is whether the file's net amounts show that every amount now includes its fee.
update staged set amount = coalesce(net_amount, '0.00')
where coalesce(amount, money_in, money_out) is null and coalesce(net_amount, nullif(fee_amount, '0.00')) is not null;

update staged set fee_amount = spelled(-figure(fee_amount))
where fee_amount is not null and (select sum(sign(figure(every_row.fee_amount))) < 0 from staged as every_row);

create or replace temp table bank_nets as
select
    coalesce(bool_and(
        net_amount is not null
        and abs(figure(amount) - figure(net_amount)) in (0, abs(coalesce(figure(fee_amount), 0)))
    ), false) as are_known
from staged
where amount is not null and (figure(fee_amount) != 0 or amount != net_amount);

update staged set amount = net_amount, fee_amount = spelled(figure(amount) - figure(net_amount))
where amount != net_amount and (select bank_nets.are_known from bank_nets);

select are_known from bank_nets
