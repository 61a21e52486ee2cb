-- OANDA's converter adds the average, the high and the low of the whole period.
create or replace temp table summaries as
select
    _row,
    _line
from staged
where regexp_matches(rate_date, '(?i)^(period )?(average|high|low)$');

delete from staged
where _row in (select summaries._row from summaries);

select format('The summary of the period, from line {}, was left out.', min(_line)) as finding
from summaries
having count(*) > 0
