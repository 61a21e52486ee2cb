{# The rows of `relation` from the loads that this model has not applied yet. #}
{% macro unapplied(relation) -%}
    select * from {{ relation }} where _load_id > {{ bridgehead.applied_load() }}
{%- endmacro %}


{# Whether an unapplied package sent bookings without this child dataset. Those bookings keep their older children. #}
{% macro was_left_out(dataset) %}
    {% set query %}
        select count(*) from {{ source('ops', 'package_files') }}
        where load_id > {{ bridgehead.applied_load() }} and dataset in ('bookings', '{{ dataset }}')
        group by load_id
        having count(case when dataset = '{{ dataset }}' then 1 end) = 0
    {% endset %}
    {{ return(execute and model.resource_type != 'unit_test' and run_query(query) | length > 0) }}
{% endmacro %}


{# From a canonical child table: at least the rows of every unapplied booking. #}
{% macro unapplied_children(dataset) -%}
    select * from {{ ref(dataset) }}
    where _load_id > {{ 0 if bridgehead.was_left_out(dataset) else bridgehead.applied_load() }}
{%- endmacro %}


{#
From staging: the children of each unapplied version of a booking, with that version's load as
`_version_load_id`. A version whose package left the dataset out keeps the set that it had before.
`int_booking_versions` cannot read itself, so it passes `versions`.
#}
{% macro children_of_versions(dataset, versions=none) -%}
    {% set staged, versions = ref('stg_' ~ dataset), versions or ref('int_booking_versions') %}
    {% if bridgehead.was_left_out(dataset) %}
        select children.*, sets._load_id as _version_load_id
        from {{ staged }} as children
        inner join (
            select
                versions.organization_id,
                versions.booking_id,
                versions._load_id,
                max(files.load_id) over (
                    partition by versions.organization_id, versions.booking_id order by versions._load_id
                ) as set_load_id
            from {{ versions }} as versions
            left join {{ source('ops', 'package_files') }} as files
                on versions._load_id = files.load_id and files.dataset = '{{ dataset }}'
        ) as sets
            on {{ bridgehead.same('children', 'sets', ['booking_id']) }} and children._load_id = sets.set_load_id
        where sets._load_id > {{ bridgehead.applied_load() }}
    {% else %}
        select *, _load_id as _version_load_id from {{ staged }}
        where _load_id > {{ bridgehead.applied_load() }}
    {% endif %}
{%- endmacro %}
