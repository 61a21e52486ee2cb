{#
`dbt_state.builds` has one row, which tells the loader whether the marts may be published: whether
the last thing that changed them was a whole build that passed, however dbt was started.
#}

{% macro builds_table() %}
    {{ return(api.Relation.create(target.database, 'dbt_state', 'builds')) }}
{% endmacro %}


{% macro start_run() %}
    {{ return(adapter.dispatch('start_run', 'bridgehead')()) }}
{% endmacro %}

{% macro duckdb__start_run() %}
    {{ bridgehead.create_progress_table() }};
    create table if not exists {{ bridgehead.builds_table() }} as
    select
        false as is_publishable,
        false as has_failed,
        0 as passed_load_id,
        '{}' as relations,
        '' as personal_columns;

    {% if flags.WHICH not in ('test', 'freshness') %}
        update {{ bridgehead.builds_table() }} set is_publishable = false
    {% endif %}
{% endmacro %}


{% macro finish_run(results) %}
    {{ return(adapter.dispatch('finish_run', 'bridgehead')(results)) }}
{% endmacro %}

{% macro duckdb__finish_run(results) %}
    {% if execute and results and flags.WHICH != 'freshness' %}
        {% set bad = results | rejectattr('status', 'in', ['success', 'pass', 'warn', 'no-op']) | list %}
        {% if bad %}
            update {{ bridgehead.progress_table() }} set audited_load_id = 0;
            update {{ bridgehead.builds_table() }} set is_publishable = false, has_failed = true
        {% elif flags.WHICH == 'build' and bridgehead.sees_every_row() and bridgehead.is_whole(results) %}
            update {{ bridgehead.progress_table() }} set audited_load_id = load_id;
            update {{ bridgehead.builds_table() }} set
                is_publishable = true,
                has_failed = false,
                passed_load_id = (select max(load_id) from ops.loads),
                relations = '{{ tojson(bridgehead.model_relations()) | replace("'", "''") }}',
                personal_columns = '{{ bridgehead.personal_columns() | join(',') | replace("'", "''") }}'
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro is_whole(results) %}
    {% set ran = results | map(attribute='node.unique_id') | list %}
    {% for node in graph.nodes.values() if node.resource_type in ('model', 'seed', 'test') %}
        {% if node.config.materialized != 'ephemeral' and node.unique_id not in ran %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}


{# Each model as `schema.name`, with what it reads. #}
{% macro model_relations() %}
    {% set relations = {} %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' %}
        {% set parents = [] %}
        {% for key in node.depends_on.nodes %}
            {% set parent = graph.nodes.get(key) %}
            {% do parents.append(parent.schema ~ '.' ~ parent.alias if parent else key) %}
        {% endfor %}
        {% do relations.update({node.schema ~ '.' ~ node.alias: parents}) %}
    {% endfor %}
    {{ return(relations) }}
{% endmacro %}


{# A name tagged `personal` anywhere counts as personal everywhere, in users' own marts too. #}
{% macro personal_columns() %}
    {% set names = [] %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' %}
        {% for column in node.columns.values() if 'personal' in column.tags + column.config.tags %}
            {% do names.append(column.name | lower) %}
        {% endfor %}
    {% endfor %}
    {{ return(names | unique | sort) }}
{% endmacro %}


{#
The last load whose rows in an incremental model have passed a whole build's tests. A nightly build
tests only what came later. `dbt test` always tests everything.
#}
{% macro audited_load(relation) %}
    {% if not execute or flags.WHICH != 'build' %}
        {{ return(0) }}
    {% endif %}
    {% set mark = bridgehead.progress_marks().get(relation.identifier) %}
    {{ return((mark['audited_load_id'] if mark else 0) | int) }}
{% endmacro %}
