with events as (
    select
        gateway,
        event_id,
        event_type
    from accepted
    union
    select
        gateway,
        event_id,
        event_type
    from held_gateway_events
),

shared_ids as (
    select
        gateway,
        event_id
    from events
    group by gateway, event_id
    having count(*) > 1
)

select format('The event on line {} has the ID of an event of another type. Both are kept.', min(_line)) as finding
from accepted
inner join shared_ids using (gateway, event_id)
group by gateway, event_id
