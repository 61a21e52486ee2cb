with in_file as (
    select
        list_name,
        max(published_date) as sent
    from accepted
    group by list_name
),

last_imported as (
    select
        list_name,
        arg_max(published_date, _load_id) as held
    from held_watchlist
    group by list_name
)

select format('The file is of {}, and would replace the edition of {}.', sent, held) as finding
from in_file
inner join last_imported using (list_name)
where sent < held
