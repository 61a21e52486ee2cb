-- The first open day as each load found it and, in the row with no load, as it is now. Closing or reopening
-- never moves a line that was already posted, since it counts only for later loads.
with moments as (

    select
        organization_id,
        load_id
    from {{ source('ops', 'loads') }}
    union all
    select distinct
        organization_id,
        null as load_id
    from {{ source('ops', 'loads') }}

)

select
    moments.organization_id,
    moments.load_id,
    max_by(closes.closed_through, closes.close_id) + 1 as first_open_date
from moments
inner join {{ source('ops', 'period_closes') }} as closes on {{ same('moments', 'closes') }}
where moments.load_id is null or moments.load_id > closes.after_load_id
group by moments.organization_id, moments.load_id
