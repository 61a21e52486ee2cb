-- One row per customer that Zaui or an import has named, and one per organization for none.
{{ config(unique_key=['customer_key']) }}

{% set details = [
    'status', 'first_name', 'last_name', 'email', 'phone',
    'address_line1', 'address_line2', 'city', 'region', 'postal_code', 'country_code'
] %}

with changed as (

    {{ members(
        ref('customers'),
        id='customer_id',
        columns=details + ['source_created_at'],
        mentions={'stg_booking_items': 'customer_id'},
        imports=['customers', 'customer-status', 'historical-bookings']
    ) }}

)

select
    changed.member_key as customer_key,
    changed.organization_id,
    changed.customer_id,
    changed.is_resolved or onboarded.customer_id is not null as is_resolved,
    {% for column in details %}
        coalesce(changed.{{ column }}, onboarded.{{ column }}) as {{ column }},
    {% endfor %}
    changed._load_id,
    onboarded.customer_name,
    onboarded.customer_id is not null as is_imported,
    standings.status as standing,
    case when changed.is_resolved and changed.customer_id is not null then changed.sent_load_id end as _sent_load_id,
    changed.source_created_at as created_at
from changed
-- The imported record is used only when Zaui has sent none, so the two are never mixed.
left join {{ ref('input_customers') }} as onboarded
    on
        {{ same('changed', 'onboarded') }}
        and case when not changed.is_resolved then changed.customer_id end = onboarded.customer_id
left join {{ ref('input_customer_status') }} as standings on {{ same('changed', 'standings', ['customer_id']) }}
