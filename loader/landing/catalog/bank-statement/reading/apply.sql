-- Writes the chosen reading into the staged rows. `bank_reading` has its one row, which lists the rows that it
-- treats unlike the rest.
create or replace temp table bank_verdicts as
select
    cast(split_part(listed, ',', 1) as integer) as _row,
    try_cast(split_part(listed, ',', 2) as integer) as own_sign,
    nullif(split_part(listed, ',', 3), '') as verdict
from (select unnest(string_split(nullif(verdicts, ''), ';')) as listed from bank_reading) as split;

update staged set status = verdict
from bank_verdicts
where staged._row = bank_verdicts._row and verdict is not null and status is distinct from 'balance note';

delete from staged
where status = 'balance note';

update staged set
    amount = spelled(moved),
    money_in = if(coalesce(money_in, money_out) is not null and moved >= 0, spelled(moved), null),
    money_out = if(coalesce(money_in, money_out) is not null and moved < 0, spelled(-moved), null),
    direction = if(direction is null or still_lacks_sign, direction, if(moved < 0, 'debit', 'credit'))
from (
    select
        _row as changed_row,
        direction = 'unknown' and own_sign is null as still_lacks_sign,
        coalesce(own_sign, usual_sign) * units * 0.0001
        - if(adds_fee, coalesce(figure(fee_amount), 0), 0) as moved
    from bank_figures
    cross join bank_reading
    left join bank_verdicts using (_row)
    where
        (own_sign is not null or usual_sign < 0 or (adds_fee and figure(fee_amount) != 0))
        and coalesce(amount, money_in, money_out) is not null
) as changes
where _row = changed_row;

update staged set balance_amount = spelled(-figure(balance_amount))
where (select bank_reading.is_owed from bank_reading) and balance_amount is not null;

update staged set positive_is = 'out'
where (select bank_reading.usual_sign < 0 from bank_reading);

-- A fee that has a line of its own is not part of the amount beside it.
update staged set fee_amount = null
where
    fee_amount = '0.00'
    or (
        fee_amount is not null
        and not (select bank_reading.adds_fee or bank_reading.has_nets from bank_reading)
        and exists (
            select 1 from staged as other
            where
                other.entry_date = staged.entry_date
                and other._row != staged._row
                and other.currency_code is not distinct from staged.currency_code
                and figure(other.amount) = -figure(staged.fee_amount)
        )
    )
