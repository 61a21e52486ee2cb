-- One row per organization with foreign lines and month end that its cursor has passed, from the cutover on.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with starts as (

    select
        organization_id,
        min(posting_date) as first_date
    from {{ ref('int_foreign_lines') }}
    group by organization_id

),

cursors as (

    select
        organization_id,
        max(cursor_date) as cursor_date
    from {{ ref('int_loads') }}
    group by organization_id

),

days as (

    select
        books.organization_id,
        {{ each_day('greatest(books.cutover_date, starts.first_date)', 'cursors.cursor_date - 1') }} as month_end
    from {{ ref('int_books') }} as books
    inner join starts on {{ same('books', 'starts') }}
    inner join cursors on {{ same('books', 'cursors') }}

),

passed as (

    select
        days.organization_id,
        days.month_end,
        min(loads.load_id) as load_id
    from days
    inner join {{ ref('int_loads') }} as loads on {{ same('days', 'loads') }} and days.month_end < loads.cursor_date
    where days.month_end = last_day(days.month_end)
    group by days.organization_id, days.month_end

)

select
    *,
    lead(load_id) over (partition by organization_id order by month_end) as next_load_id
from passed
