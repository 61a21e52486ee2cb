-- Compare the number of entries, and of aliases, with the last import of the same list.
-- The rows of the file itself have no `_load_id` yet.
with names as (
    select * from held_watchlist
    union all by name
    select * from accepted
),

sized as (
    select
        list_name,
        part,
        _load_id,
        count(*) filter (where (part = 'entries') = (name_type = 'primary')) as size
    from names
    inner join unnest(['entries', 'aliases']) as parts (part) on file_part in ('whole', part)
    group by all
),

compared as (
    select
        part,
        max(size) filter (where _load_id is null) as sent,
        arg_max(size, _load_id) as held
    from sized
    group by list_name, part
)

select format('The file has {:,} {}, and would replace {:,}. It may have been cut short.', sent, part, held) as finding
from compared
where sent + 1 < held * 0.9
order by part desc
