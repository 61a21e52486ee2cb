-- One row per day, in whole years, from the first date in the facts to the last.
{{ config(materialized=bridgehead.for_target('table')) }}

{% set first_month = fiscal_year_start_month() %}

{% set dated = {
    'fct_bookings': ['booked_date', 'cancelled_date'],
    'fct_booking_items': ['travel_date', 'cancelled_date'],
    'fct_transactions': ['occurred_date'],
    'journal_summary': ['posting_date'],
    'dim_organizations': ['as_of_date']
} %}

with spans as (

    {% for fact, columns in dated.items() %}
        {% for column in columns %}
            select
                min(year({{ column }})) as first_year,
                max(year({{ column }})) as last_year
            from {{ ref(fact) }}
            where {{ is_plausible_date(column) }}
            {% if not loop.last %}union all{% endif %}
        {% endfor %}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}

),

span as (

    select
        make_date(min(first_year), 1, 1) as first_day,
        make_date(max(last_year), 12, 31) as last_day
    from spans

),

days as (

    select {{ each_day('first_day', 'last_day') }} as date_day from span

),

numbered as (

    select
        date_day,
        cast(year(date_day) as integer) as calendar_year,
        cast(month(date_day) as integer) as month_number,
        cast((month(date_day) + 12 - {{ first_month }}) % 12 + 1 as integer) as fiscal_month,
        {{ days_between("date '1900-01-01'", 'date_day') }} % 7 + 1 as weekday_number
    from days

)

select
    date_day,
    calendar_year,
    cast(quarter(date_day) as integer) as calendar_quarter,
    month_number,
    {{ date_label('date_day', 'month') }} as month_name,
    {{ date_label('date_day', 'year_month') }} as year_month,
    {{ month_of('date_day') }} as month_start_date,
    date_day - (weekday_number - 1) as week_start_date,
    weekday_number,
    {{ date_label('date_day', 'weekday') }} as weekday_name,
    weekday_number >= 6 as is_weekend,
    -- A fiscal year is named for the calendar year in which it ends.
    calendar_year + case when {{ first_month }} > 1 and month_number >= {{ first_month }} then 1 else 0 end
        as fiscal_year,
    case when fiscal_month <= 3 then 1 when fiscal_month <= 6 then 2 when fiscal_month <= 9 then 3 else 4 end
        as fiscal_quarter,
    fiscal_month
from numbered
