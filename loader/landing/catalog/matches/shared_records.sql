with counted as (
    select
        *,
        count(distinct record_key) over (partition by line_key) as record_count
    from accepted
    where action = 'match' and not is_booking_key(record_key)
)

select
    format(
        'Lines {} and {} are matched to the same record, and one of them to others too. Choose again for one.',
        min(_line), max(_line)
    ) as finding
from counted
group by record_key
having count(distinct line_key) > 1 and max(record_count) > 1
