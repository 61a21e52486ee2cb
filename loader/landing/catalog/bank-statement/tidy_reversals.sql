-- Banks write a column of debits with or without a minus sign. An amount whose sign differs from the rest of its
-- column is a reversal, so it moves to the other column.
create or replace temp table bank_reversals as
with usual as (
    select
        2 * count_if(is_negative(money_in)) > count_if(regexp_matches(money_in, '[1-9]')) as ins_are_signed,
        2 * count_if(is_negative(money_out)) > count_if(regexp_matches(money_out, '[1-9]')) as outs_are_signed
    from staged
)

select
    _row,
    _line
from staged
cross join usual
where
    (regexp_matches(money_in, '[1-9]') and is_negative(money_in) != ins_are_signed)
    or (regexp_matches(money_out, '[1-9]') and is_negative(money_out) != outs_are_signed);

update staged set money_in = money_out, money_out = money_in
where _row in (select _row from bank_reversals);

select
    format(
        'Amounts signed unlike the rest of their column were read as reversals: {:,}, from line {}.',
        count(*), min(_line)
    ) as finding
from bank_reversals
having count(*) > 0
