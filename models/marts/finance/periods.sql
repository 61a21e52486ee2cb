-- One row per organization and month, from its first posting up to its cursor or its last posting.
{{ config(materialized='bridgehead_view') }}

with spans as (

    select
        organizations.organization_id,
        {{ month_of('min(journal.posting_date)') }} as first_date,
        greatest(organizations.as_of_date, max(journal.posting_date)) as last_date,
        {{ month_of('min(case when packages.load_id is not null then journal.posting_date end)') }} as first_zaui_date,
        organizations.as_of_date
    from {{ ref('dim_organizations') }} as organizations
    inner join {{ ref('journal_summary') }} as journal on {{ same('organizations', 'journal') }}
    left join {{ ref('stg_packages') }} as packages on journal._load_id = packages.load_id
    group by organizations.organization_id, organizations.as_of_date

),

days as (

    select
        *,
        {{ each_day('first_date', 'last_date') }} as posting_month
    from spans

),

-- A month belongs to the first close that covers it and has not been reopened since.
months as (

    select
        days.organization_id,
        days.posting_month,
        coalesce(days.posting_month between days.first_zaui_date and days.as_of_date, false) as has_zaui_data,
        min(frozen.close_id) as close_id
    from days
    left join {{ ref('int_frozen_closes') }} as frozen
        on {{ same('days', 'frozen') }} and days.posting_month < frozen.frozen_through
    where day(days.posting_month) = 1
    group by days.organization_id, days.posting_month, days.first_zaui_date, days.as_of_date

)

select
    months.organization_id,
    months.posting_month,
    coalesce(months.posting_month < closes.first_open_date, false) as is_closed,
    months.has_zaui_data,
    last_day(months.posting_month) as month_end_date,
    months.close_id,
    min(months.posting_month) over (partition by months.organization_id, months.close_id) as close_start_date
from months
left join {{ ref('int_open_periods') }} as closes on {{ same('months', 'closes') }} and closes.load_id is null
