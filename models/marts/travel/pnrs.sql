-- One row per booking that a supplier holds, with the Zaui booking if its references match exactly one.
with records as (

    select * from {{ ref('int_travel_records') }}

),

contents as (

    select
        organization_id,
        supplier_ref,
        {{ joined("case when record_type = 'passenger' then passenger_name end", '; ', '_row') }}
            as passenger_name,
        {% for type in ['passenger', 'segment', 'ticket'] %}
            cast(count(case when record_type = '{{ type }}' then 1 end) as integer) as {{ type }}_count,
        {% endfor %}
        count(distinct case when record_type = 'fare' then currency_code end) = 1 as has_one_currency,
        min(case when record_type = 'fare' then currency_code end) as currency_code,
        cast(sum(case when record_type = 'fare' then total_amount end) as decimal(18, 4)) as fare_amount,
        min(departure_date) as departure_date,
        max(updated_at) as updated_at
    from records
    group by organization_id, supplier_ref

)

select
    pnrs.organization_id,
    pnrs.supplier_ref,
    pnrs.supplier_code,
    pnrs.record_locator,
    pnrs.airline_locator,
    booked.booking_id,
    coalesce(statuses.is_booking_cancelled, false) as is_cancelled,
    pnrs.supplier_status,
    contents.passenger_name,
    contents.passenger_count,
    contents.segment_count,
    contents.ticket_count,
    contents.departure_date,
    coalesce(pnrs.currency_code, case when contents.has_one_currency then contents.currency_code end) as currency_code,
    coalesce(pnrs.total_amount, case when contents.has_one_currency then contents.fare_amount end) as total_amount,
    date_trunc('minute', pnrs.snapshot_at) as snapshot_at,
    contents.updated_at,
    pnrs._run_id
from records as pnrs
inner join contents on {{ same('pnrs', 'contents', ['supplier_ref']) }}
left join {{ ref('int_pnr_bookings') }} as booked on {{ same('pnrs', 'booked', ['supplier_ref']) }}
left join {{ ref('int_supplier_statuses') }} as statuses on {{ same('pnrs', 'statuses', ['supplier_status']) }}
where pnrs.record_type = 'pnr'
