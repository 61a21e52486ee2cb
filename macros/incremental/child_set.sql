{#
Child-set replacement: for each booking, all the rows of the latest package that sent the booking
together with this dataset. They can be none, and they can repeat.
#}
{% macro child_set(staged, dataset) %}

{{- config(
    incremental_strategy='child_set',
    unique_key=['organization_id', 'booking_id'],
    meta={'dataset': dataset}
) -}}

{% set latest = bridgehead.latest_children(staged, dataset, '> ' ~ bridgehead.applied_load()) %}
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


{# A package that leaves the dataset out says nothing about it. #}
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


{# dbt's own delete+insert takes its keys from the new rows, so it would miss an emptied set. #}
{% macro get_incremental_child_set_sql(arguments) %}
    {% set loads = '> ' ~ bridgehead.applied_load() %}
    {% set emitted = bridgehead.emitted_bookings(model.config.meta.dataset, loads) %}
    {{ bridgehead.delete_then_insert(arguments, '(' ~ emitted ~ ')') }}
{% endmacro %}
