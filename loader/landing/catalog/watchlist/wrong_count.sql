with counted as (
    select
        max(stated_count) as stated,
        count(*) filter (where name_type = 'primary') as found
    from accepted
    group by list_name
)

select format('The file states {:,} entries, but has {:,}.', stated, found) as finding
from counted
where stated != found
