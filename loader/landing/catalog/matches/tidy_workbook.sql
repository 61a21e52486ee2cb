-- The workbook has a row for every open line. Those with no decision are left out, and a suggestion that has several
-- records, one on each line of its cell, becomes a row for each.
create or replace temp table decided as
select * replace (unnest(coalesce(regexp_split_to_array(record_key, '\s*\n\s*'), [null])) as record_key)  -- noqa: AM04
from staged
where action is distinct from '(undecided)';

delete from staged;

insert into staged
select * replace (row_number() over (order by _row, record_key) - 1 + min(_row) over () as _row)  -- noqa: AM04
from decided;

drop table decided;

select 'No line has a decision. Fill in the first column of the Decisions sheet.' as finding
from staged
having count(*) = 0
