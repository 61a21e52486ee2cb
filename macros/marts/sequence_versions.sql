{#
Numbers the versions of each booking, dates them, and links each one to the next. `versions` holds rows of
`int_booking_versions`, and must have every version of the bookings that it covers.

A first version is dated on the day of booking. A later one is dated when Zaui says that it changed,
limited to the days that its package covers.
#}
{% macro sequence_versions(versions) %}

select
    *,
    case
        when version_number = 1 and {{ is_plausible_date('booked_date') }} then least(booked_date, cursor_date)
        when version_number = 1 then last_date
        else modified_date
    end as changed_date
from (
    select
        *,
        row_number() over (partition by booking_key order by _load_id) as version_number,
        lead(_load_id) over (partition by booking_key order by _load_id) as _next_load_id,
        lead(modified_date) over (partition by booking_key order by _load_id) as next_changed_date
    from (
        select
            sent.*,
            loads.period_end,
            loads.last_date,
            loads.is_bootstrap,
            loads.cursor_date,
            greatest(
                loads.first_date,
                least(loads.last_date, {{ local_date('sent.last_date_modified_at', 'sent.time_zone') }})
            ) as modified_date
        from {{ versions }} as sent
        inner join {{ ref('int_loads') }} as loads on sent._load_id = loads.load_id
    ) as dated
) as numbered

{% endmacro %}
