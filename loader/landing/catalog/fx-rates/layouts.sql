-- Some services quote the rates for an amount that the caller chose. Only an amount of 1 gives rates per unit.
create or replace temp macro base_of_one_unit(code, amount) as
case
    when coalesce(cast(amount as decimal(38, 18)), 1) = 1 then code
    else error('The rates are not for one unit of the base.')
end;

-- The stated midpoint, or else halfway between the bid and the ask.
create or replace temp macro midpoint(mid, bid, ask) as
coalesce(
    cast(mid as decimal(38, 18)),
    (cast(bid as decimal(30, 17)) + cast(ask as decimal(30, 17))) * 0.5,
    if(coalesce(bid, ask) is null, null, error('The row has only a bid or only an ask. Download the midpoint.'))
);

create or replace temp macro day_of_period(since, day) as
case
    when try_cast(day as timestamptz) > try_cast(since as timestamptz) + interval 25 hours
        then error('The rate is an average over more than a day. Download daily rates.')
    else day
end;

-- A title says which rates were chosen, as in `Daily MID rates @ +/- 0%`. A column may name its own side.
create or replace temp macro quoted_side(titles, heading, quoted, side) as
if(
    coalesce(captured(lower(heading), '\W(bid|ask|mid)\w*\W*$'), captured(lower(titles), '\b(bid|ask) rates'), 'mid')
    = side,
    quoted, null
);

create or replace temp macro converter_rate(titles, line, heading, quoted) as
case
    when regexp_matches(titles, '(?i)\b(weekly|monthly|quarterly|annual|yearly)\b')
        then error('The rates are averages over more than a day. Download daily rates.')
    when regexp_matches(titles, '\+/- ?0*\.?0*[1-9]')
        then error('The rates include a margin. Download them at +/- 0%.')
    else midpoint(
        max(quoted_side(titles, heading, quoted, 'mid')) over (partition by line, replace(heading, ' ', '')[:7]),
        max(quoted_side(titles, heading, quoted, 'bid')) over (partition by line, replace(heading, ' ', '')[:7]),
        max(quoted_side(titles, heading, quoted, 'ask')) over (partition by line, replace(heading, ' ', '')[:7])
    )
end;
