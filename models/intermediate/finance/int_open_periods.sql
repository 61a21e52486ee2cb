-- One row per organization and load, with the last closed day and the first open day at the time of that load.
-- The row with no load has the days that apply now. A close or a reopening applies only to later loads, so it
-- never moves a line that was already posted.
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
    max_by(closes.closed_through, closes.close_id) as closed_through,
    max_by(closes.closed_through, closes.close_id) + 1 as first_open_date
from moments
inner join {{ source('ops', 'period_closes') }} as closes on {{ same('moments', 'closes') }}
where moments.load_id is null or moments.load_id > closes.after_load_id
group by moments.organization_id, moments.load_id
