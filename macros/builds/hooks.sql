{#
`dbt_state.builds` has one row, which tells the loader whether all of Bridgehead's models are built and have passed
their tests, however dbt was started. `dbt_state.nodes` has the detail, for the user's models too.
#}

{% macro builds_table() %}
    {{ return(bridgehead.progress_table().incorporate(path={'identifier': 'builds'})) }}
{% endmacro %}


{% macro start_run() %}
    {{ return(adapter.dispatch('start_run', 'bridgehead')()) }}
{% endmacro %}

{# Marks every node that this run may build as due, so that a killed run cannot be published. #}
{% macro duckdb__start_run() %}
    {% if execute and flags.WHICH != 'freshness' %}
        {# `dbt retry` does not say what it will run. #}
        {% set selected = set(selected_resources or graph.nodes) %}
        {% do bridgehead.refuse_production_schemas(selected) if bridgehead.is_development() %}
        {% set records, run = bridgehead.remembered('nodes'), bridgehead.remembered('run') %}
        {% do records.update(bridgehead.read_nodes()) %}
        {% do run.update(load_id=adapter.add_query('select coalesce(max(load_id), 0) from ops.loads', auto_begin=false)[1].fetchall()[0][0]) %}

        {{ bridgehead.create_progress_table() }};
        create table if not exists {{ bridgehead.builds_table() }} as
        select
            false as is_publishable,
            false as has_failed,
            0 as passed_load_id,
            '{}' as relations,
            '' as personal_columns;

        {% if bridgehead.builds_only_changes() %}
            {{ bridgehead.carry_forward(records, selected, run.load_id) }};
        {% endif %}
        {% if flags.WHICH != 'test' %}
            {% set due = bridgehead.due_after_starting(records, selected, run.load_id) %}
            update {{ bridgehead.builds_table() }} set
                is_publishable = is_publishable and {{ bridgehead.is_whole(records, due) }},
                {# Erasure must know of a new personal column as soon as it may hold anything. #}
                personal_columns = array_to_string(list_sort(list_distinct(
                    string_split(concat_ws(',', nullif(personal_columns, ''), {{ bridgehead.as_text(bridgehead.personal_columns() | join(',')) }}), ',')
                )), ',');
            {% set stored = {} %}
            {% for key, record in records.items() %}
                {% set is_changing = key in selected and not record.is_test and record.logic != bridgehead.logic_of(graph.nodes[key]) %}
                {% do stored.update({key: dict(record, logic='') if is_changing else record}) %}
            {% endfor %}
            {{ bridgehead.write_nodes(stored, due) }}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro finish_run(results) %}
    {{ return(adapter.dispatch('finish_run', 'bridgehead')(results)) }}
{% endmacro %}

{% macro duckdb__finish_run(results) %}
    {% if execute and flags.WHICH != 'freshness' %}
        {% set records, load_id = bridgehead.remembered('nodes'), bridgehead.remembered('run').load_id %}
        {% set due = bridgehead.due_after_starting(records, results | map(attribute='node.unique_id') | list, load_id) %}
        {% set failed = [] %}
        {% for result in results %}
            {% set key, has_passed = result.node.unique_id, result.status in ('success', 'pass', 'warn', 'no-op') %}
            {% set counts = has_passed and bridgehead.sees_every_row() %}
            {% if key in records %}
                {% set record, node = records[key], graph.nodes[key] %}
                {% do record.update(has_failed=not has_passed) %}
                {% do due.discard(key) if counts %}
                {% if has_passed and not record.is_test %}
                    {% do record.update(logic=bridgehead.logic_of(node) if counts else '', load_id=load_id) %}
                {% elif not record.is_test and record.logic != bridgehead.logic_of(node) %}
                    {% do record.update(logic='') %}
                {% endif %}
            {% endif %}
            {% do failed.append(records[key].is_ours if key in records else result.node.package_name == 'bridgehead') if not has_passed %}
        {% endfor %}

        {% set is_whole = true not in failed and bridgehead.is_whole(records, due) %}
        {% set has_failed = failed or records.values() | selectattr('has_failed') | list %}
        begin;
        {{ bridgehead.write_nodes(records, due) }};
        update {{ bridgehead.builds_table() }} set is_publishable = {{ is_whole }}, has_failed = {{ true if has_failed else false }};
        {% if true in failed %}
            update {{ bridgehead.progress_table() }} set audited_load_id = 0;
        {% elif is_whole %}
            {% set built = records.values() | selectattr('is_ours') | rejectattr('is_test') %}
            update {{ bridgehead.progress_table() }} set audited_load_id = load_id;
            update {{ bridgehead.builds_table() }} set passed_load_id = {{ built | map(attribute='load_id') | min }};
        {% endif %}
        {% if is_whole and not bridgehead.builds_only_changes() %}
            {{ bridgehead.describe_project(is_complete=not due | select('in', records) | list) }}
        {% endif %}
        commit
    {% endif %}
{% endmacro %}


{# Records what the loader needs to know of the project. `is_complete` says that the user's nodes have passed too. #}
{% macro describe_project(is_complete) %}
    update {{ bridgehead.builds_table() }} set relations = {{ bridgehead.as_text(tojson(bridgehead.model_relations())) }};
    create or replace table {{ bridgehead.builds_table().incorporate(path={'identifier': 'descriptions'}) }} as
    select {{ bridgehead.as_text(tojson(bridgehead.model_descriptions())) }} as contents;
    {% if is_complete %}
        update {{ bridgehead.builds_table() }} set personal_columns = {{ bridgehead.as_text(bridgehead.personal_columns() | join(',')) }};
        {{ bridgehead.write_plan() ~ ';' if env_var('BRIDGEHEAD_BUILD', '') == 'whole' }}
    {% endif %}
{% endmacro %}


{% macro is_whole(records, due) %}
    {% for key in due if key in records and records[key].is_ours %}{{ return(false) }}{% endfor %}
    {{ return(true) }}
{% endmacro %}


{% macro as_text(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}
