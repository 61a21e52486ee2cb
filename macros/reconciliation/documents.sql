{# The imported ticket that each undecided document is or, failing that, is for. #}
{% macro ticket_of_each(documents, decisions) -%}
    select
        documents.item_key,
        min_by(tickets.ticket_key, sides.is_related) as ticket_key,
        min_by(tickets.booking_id, case when tickets.booking_id is not null then sides.is_related end) as booking_id,
        min(documents.organization_id) as organization_id
    from {{ documents }} as documents
    {{ both_sides('is_related', 'false', 'true') }}
    inner join {{ ref('tickets') }} as tickets
        on
            {{ same('documents', 'tickets') }} and tickets.ticket_number
            = case when sides.is_related then documents.related_number else documents.ticket_number end
    where
        {{ has_travel_documents() }}
        and documents.item_key not in (select decisions.line_key from {{ decisions }} as decisions)
    group by documents.item_key
{%- endmacro %}


{# Documents and bookings of one total, issued within three days of booking, that have no other candidate. #}
{% macro by_total_and_day(documents, bookings) -%}
    with totals as (
        select item_key, true as is_line, organization_id, currency_code, amount, item_date from {{ documents }}
        union all
        select booking_key, false, organization_id, currency_code, total_amount, booked_date from {{ bookings }}
        where total_amount in (select amount from {{ documents }})
    ),

    dated as (
        select
            item_key,
            is_line,
            concat_ws('|', organization_id, currency_code, amount) as pool,
            {{ days_between("date '1970-01-01'", 'item_date') }} as moment,
            0 as earlier,
            3 as later,
            0 as from_load,
            1 as to_load
        from totals
    )

    select * from ({{ only_candidates('dated') }}) as won
{%- endmacro %}
