-- One row per supplier's status that the seed knows, with what it means for a booking, a flight and a ticket.
-- A status can hold several codes, such as `HK; XX`, one for each passenger or coupon. The first meaning below that
-- any of them has is used, so a flight that one passenger still holds is not cancelled.
{{ config(tags=['imports']) }}

with meanings as (

    {{ resolved_travel_statuses() }}

),

statuses as (

    select distinct
        organization_id,
        supplier_status
    from {{ ref('input_travel_documents') }}

)

select
    statuses.organization_id,
    statuses.supplier_status,
    max(meanings.applies_to = 'booking' and meanings.meaning = 'cancelled') as is_booking_cancelled,
    case
        {% for meaning in ['flown', 'no show', 'confirmed', 'waitlisted', 'requested', 'cancelled'] %}
            when max(meanings.applies_to = 'flight' and meanings.meaning = '{{ meaning }}') then '{{ meaning }}'
        {% endfor %}
    end as segment_status,
    case
        {% for meaning in ['void', 'refunded', 'exchanged'] %}
            when max(meanings.applies_to = 'ticket' and meanings.meaning = '{{ meaning }}') then '{{ meaning }}'
        {% endfor %}
    end as ticket_status
from statuses
inner join meanings
    on
        {{ same('statuses', 'meanings') }}
        and concat('; ', lower(statuses.supplier_status), ';') like concat('%; ', meanings.status, ';%')
where statuses.supplier_status is not null
group by statuses.organization_id, statuses.supplier_status
