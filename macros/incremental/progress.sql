{#
Each incremental model has a progress mark: the last load that it applied, and a fingerprint of the
logic and settings that it applied it with. The mark commits with the model's rows.

The marks have a table of their own, because a model's highest `_load_id` would miss a load that only deletes rows.
#}

{% macro progress_table() %}
    {{ return(api.Relation.create(target.database, bridgehead.schema_for('dbt_state'), 'progress')) }}
{% endmacro %}


{% macro create_progress_table() %}
    create schema if not exists {{ bridgehead.progress_table().without_identifier() }};
    create table if not exists {{ bridgehead.progress_table() }} (
        model string,
        load_id integer,
        fingerprint string,
        audited_load_id integer,
        {# Publishing copies only changed rows. It needs the dbt run that last started the model over, and its key. #}
        generation string,
        relation string,
        unique_key string
    )
{% endmacro %}


{% macro progress_marks() %}
    {{ return(adapter.dispatch('progress_marks', 'bridgehead')()) }}
{% endmacro %}

{# Read from the cursor, since `run_query` would spend far longer guessing each value's type. #}
{% macro duckdb__progress_marks() %}
    {% set marks = {} %}
    {% set query = 'select model, load_id, fingerprint, audited_load_id, generation from ' ~ bridgehead.progress_table() %}
    {% for name, load_id, fingerprint, audited, generation in adapter.add_query(query, auto_begin=false)[1].fetchall() %}
        {% do marks.update({
            name: {'load_id': load_id, 'fingerprint': fingerprint, 'audited_load_id': audited, 'generation': generation}
        }) %}
    {% endfor %}
    {{ return(marks) }}
{% endmacro %}


{# The last load that this model has applied, or 0 if it must start over. #}
{% macro applied_load() %}
    {% if not execute or model.resource_type != 'model' or not bridgehead.is_continued() %}
        {{ return(0) }}
    {% endif %}
    {{ return(bridgehead.progress().stored['load_id'] | int) }}
{% endmacro %}


{% macro is_continued() %}
    {{ return(adapter.dispatch('is_continued', 'bridgehead')()) }}
{% endmacro %}

{% macro duckdb__is_continued() %}
    {{ return(is_incremental()) }}
{% endmacro %}


{# A dictionary that lasts for this run. It is kept on `graph`, the one object that all contexts share. #}
{% macro remembered(topic) %}
    {{ return(graph.setdefault(invocation_id ~ topic, {})) }}
{% endmacro %}


{# This model's `stored` mark and its `upstream` state. They are cached, since its SQL, strategy and hooks use them. #}
{% macro progress() %}
    {% set known = bridgehead.remembered('progress') %}
    {% if model.unique_id not in known %}
        {% set marks = bridgehead.progress_marks() %}
        {% set mark, upstream = marks.get(this.identifier), bridgehead.upstream(marks) %}
        {# Ignore the mark if the model has since been built with other logic, for example as a plain table. #}
        {% set built_with = bridgehead.remembered('nodes').get(model.unique_id, {}).get('logic') %}
        {% set is_replaced = built_with and built_with != bridgehead.logic_of(graph.nodes[model.unique_id]) %}
        {% set is_valid = mark and not is_replaced and mark['load_id'] and mark['fingerprint'] == upstream.fingerprint and bridgehead.is_continued() %}
        {% set fresh = {'load_id': 0, 'audited_load_id': 0, 'generation': invocation_id} %}
        {% do known.update({model.unique_id: {'stored': mark if is_valid else fresh, 'upstream': upstream}}) %}
    {% endif %}
    {{ return(known[model.unique_id]) }}
{% endmacro %}


{% macro sees_every_row() %}
    {{ return(not (flags.EMPTY or invocation_args_dict.get('sample'))) }}
{% endmacro %}


{# The post-hook of all our models. `dbt retry` has no `selected_resources`, so it also notes what was built. #}
{% macro record_progress() %}
    {% do bridgehead.remembered('built').update({model.unique_id: true}) if execute %}
    {% if execute and model.config.materialized == 'incremental' and target.type == 'duckdb' %}
        {% set earlier, upstream = bridgehead.progress().stored, bridgehead.progress().upstream %}
        delete from {{ bridgehead.progress_table() }} where model = '{{ this.identifier }}';
        insert into {{ bridgehead.progress_table() }}
        select
            '{{ this.identifier }}',
            {# The mark cannot pass those of the models that it reads, which a partial run can leave behind. #}
            least(max(load_id), {{ upstream.load_id if bridgehead.sees_every_row() else 0 }}),
            '{{ upstream.fingerprint }}',
            {{ earlier['audited_load_id'] }},
            '{{ earlier['generation'] }}',
            '{{ this.schema }}.{{ this.identifier }}',
            '{{ (model.config.unique_key or []) | join(',') }}'
        from ops.loads
    {% endif %}
{% endmacro %}
