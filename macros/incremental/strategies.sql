{# Bridgehead's three incremental strategies. Each deletes some of the stored rows, then inserts the model's new rows. #}

{#
`replace_by_key` deletes the stored rows that have the `unique_key` of a new row. A model in which a key
can be left with no rows lists the keys itself, with `replace_keys`. dbt's own delete+insert cannot do
that, so a booking whose new set of children is empty would keep its old ones.
#}
{% macro get_incremental_replace_by_key_sql(arguments) %}
    {% set keys = bridgehead.remembered('replaced keys').get(model.unique_id, arguments.temp_relation) %}
    {% set has_replaced_key %}
        exists (
            select 1 from {{ keys }} as replaced
            where
                {% for column in arguments.unique_key -%}
                    {{ 'and' if not loop.first }} replaced.{{ column }} = stored.{{ column }}
                {% endfor %}
        )
    {% endset %}
    {% set condition = bridgehead.remembered('replaced rows').get(model.unique_id, 'false') %}
    {% set conditions = {'true': ['true'], 'false': [has_replaced_key]}.get(condition, [condition, has_replaced_key]) %}
    {{ bridgehead.delete_then_insert(arguments, conditions) }}
{% endmacro %}


{# Called in a model: `query` returns the keys whose stored rows this build replaces. It writes no SQL. #}
{% macro replace_keys(query) -%}
    {%- do bridgehead.remembered('replaced keys').update({model.unique_id: '(' ~ query ~ ')'}) if execute -%}
{%- endmacro %}


{#
Called in a model: this build also replaces the rows that meet `condition`, whatever their key. The
condition is SQL that is never null, and it knows the table as `stored`. Pass 'true' to replace every row.
#}
{% macro replace_rows_where(condition) -%}
    {%- do bridgehead.remembered('replaced rows').update({model.unique_id: condition}) if execute -%}
{%- endmacro %}


{#
`append_loads` adds the rows of the loads after the model's progress mark. A partial build can store rows
without advancing the mark, so those rows are deleted first. dbt's own append would double them.
#}
{% macro get_incremental_append_loads_sql(arguments) %}
    {{ bridgehead.delete_then_insert(arguments, ['_load_id > ' ~ bridgehead.applied_load()]) }}
{% endmacro %}


{#
`rebuild` replaces every row. Unlike a plain table, the model records the last load that it applied, so
that the incremental models below it cannot advance past that load.
#}
{% macro get_incremental_rebuild_sql(arguments) %}
    {{ bridgehead.delete_then_insert(arguments, ['true']) }}
{% endmacro %}


{# Deletes the stored rows that meet any of the conditions, or all of them if the model starts over. #}
{% macro delete_then_insert(arguments, conditions) %}
    {% set conditions = conditions if bridgehead.applied_load() else ['true'] %}
    {{ return(adapter.dispatch('delete_then_insert', 'bridgehead')(arguments, conditions)) }}
{% endmacro %}

{% macro duckdb__delete_then_insert(arguments, conditions) %}
    {% set columns = get_quoted_csv(arguments.dest_columns | map(attribute='name')) %}
    {% for condition in conditions %}
        delete from {{ arguments.target_relation }} as stored where {{ condition }};
    {% endfor %}
    insert into {{ arguments.target_relation }} ({{ columns }})
    select {{ columns }} from {{ arguments.temp_relation }}
{% endmacro %}
