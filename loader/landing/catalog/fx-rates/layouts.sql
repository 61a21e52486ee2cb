-- Some services quote the rates for an amount that the caller chose. Only an amount of 1 gives rates per unit.
create or replace temp macro base_of_one_unit(code, amount) as
case
    when coalesce(cast(amount as decimal(38, 18)), 1) = 1 then code
    else error('The rates are not for one unit of the base.')
end;
