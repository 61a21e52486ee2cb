{#
Child-set replacement: for each booking, all the rows of the latest package that sent the booking
together with this dataset. That set can be empty, and it can hold identical rows.
#}
{% macro child_set(staged, dataset) %}

{%- set loads = '> ' ~ bridgehead.applied_load() -%}
{{- config(incremental_strategy='replace_by_key', unique_key=['organization_id', 'booking_id']) -}}
{{- bridgehead.replace_keys(bridgehead.emitted_bookings(dataset, loads)) -}}

{% set latest = bridgehead.latest_children(staged, dataset, loads) %}
{{ bridgehead.unapplied(staged) if bridgehead.is_one_clean_package_each() else latest }}

{% endmacro %}


{% macro latest_children(staged, dataset, loads) %}

select children.*
from {{ staged }} as children
inner join ({{ bridgehead.emitted_bookings(dataset, loads) }}) as emitted
    on
        children.organization_id = emitted.organization_id
        and children.booking_id = emitted.booking_id
        and children._load_id = emitted._load_id
where children._load_id {{ loads }}

{% endmacro %}


{# Each booking that these loads sent. A package without this dataset is skipped, so the stored children stay. #}
{% macro emitted_bookings(dataset, loads) %}

    select
        organization_id,
        booking_id,
        max(_load_id) as _load_id
    from {{ ref('stg_bookings') }}
    where
        _load_id {{ loads }}
        and _load_id in (select load_id from {{ ref('stg_package_files') }} where dataset = '{{ dataset }}')
    group by organization_id, booking_id

{% endmacro %}
