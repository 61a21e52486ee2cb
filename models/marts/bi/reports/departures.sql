-- One row per offering, day and time at which guests depart.
{% set counts = ['guest_count', 'senior_count', 'adult_count', 'student_count', 'child_count', 'infant_count'] %}

with departing as (

    select
        organization_id,
        travel_date,
        travel_time,
        offering_key,
        {% for column in counts -%}
            {{ tally(column) }} as {{ column }},
        {% endfor -%}
        count(*) as party_count
    from {{ ref('fct_booking_items') }}
    where guest_count != 0 and travel_date is not null
    group by organization_id, travel_date, travel_time, offering_key

)

select
    departing.organization_id,
    departing.travel_date,
    departing.offering_key,
    offerings.offering_name,
    departing.party_count,
    {% for column in counts -%}
        departing.{{ column }},
    {% endfor -%}
    departing.travel_time
from departing
left join {{ ref('dim_offerings') }} as offerings on departing.offering_key = offerings.offering_key
