-- The rows of the file itself have no `_load_id` yet.
with events as (
    select * from held_gateway_events
    union all by name
    select * from accepted
)

select
    format(
        'The event on line {} has the ID of an event of another type. Both are kept.',
        min(_line) filter (where _load_id is null)
    ) as finding
from events
group by gateway, event_id
having count(distinct event_type) > 1 and bool_or(_load_id is null)
