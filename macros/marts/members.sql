{#
The members of a dimension that are new or changed: Zaui's records, a stand-in for each ID that is
mentioned without one, and one member per organization for "none". So no fact is lost in a join.

`mentions` maps staging models to their column that holds the ID. `imports` are the inputs that
mention it too. When one of those changes, every member is made again.
#}
{% macro members(records, id, columns, mentions, imports=[]) %}

{%- set import_load_id = last_import(imports) -%}
{%- do replace_rows_where('true') if import_load_id > applied_load() -%}
{%- set since = 0 if import_load_id > applied_load() else applied_load() %}

with mentions as (

    {% for staged, column in mentions.items() -%}
        select organization_id, {{ column }} as {{ id }}, _load_id from {{ ref(staged) }}
        where _load_id > {{ since }}
        union all
    {% endfor -%}
    {% for kind in imports -%}
        select organization_id, {{ id }}, _load_id from {{ ref('input_' ~ kind | replace('-', '_')) }}
        where {{ 'true' if import_load_id > since else 'false' }}
        union all
    {% endfor -%}
    select organization_id, null as {{ id }}, _load_id from {{ ref('organizations') }}
    where _load_id > {{ since }}

),

members as (

    select organization_id, {{ id }}, true as is_resolved, {{ columns | join(', ') }}, _load_id as sent_load_id
    from {{ records }}
    where _load_id > {{ since }}

    union all

    select organization_id, {{ id }}, {{ id }} is null, {{ 'null, ' * columns | length }}max(_load_id)
    from mentions
    where not exists (select 1 from {{ records }} as records where {{ same('mentions', 'records', [id]) }})
    group by organization_id, {{ id }}

)

select
    {{ make_key(['organization_id', id]) }} as member_key,
    *,
    greatest(sent_load_id, {{ import_load_id }}) as _load_id
from members

{% endmacro %}


{# What a report shows for a member, which may have no name, no record, or no ID. #}
{% macro member_label(name, id, noun) -%}
    coalesce({{ name }}, '{{ noun | capitalize }} ' || {{ id }}, 'No {{ noun }}')
{%- endmacro %}
