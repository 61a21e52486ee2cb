{#
Each incremental model has a progress mark: the last load that it applied, and a fingerprint of the
logic and settings that it applied it with. The mark commits with the model's rows.

It is a table of its own because the rows cannot tell: a load that only empties sets leaves none.
#}

{% macro progress_table() %}
    {{ return(api.Relation.create(target.database, 'dbt_state', 'progress')) }}
{% endmacro %}


{% macro create_progress_table() %}
    create schema if not exists {{ bridgehead.progress_table().without_identifier() }};
    create table if not exists {{ bridgehead.progress_table() }} (
        model string,
        load_id integer,
        fingerprint string,
        audited_load_id integer,
        {# For publishing only what changed: the dbt run that last started it over, and its key. #}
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


{# The last load that this model need not read again. 0 when it must start over. #}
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


{# This model's `stored` mark and what is `upstream` of it. Its SQL, its strategy and its hook all ask. #}
{% macro progress() %}
    {% set known = bridgehead.remembered('progress') %}
    {% if model.unique_id not in known %}
        {% set marks = bridgehead.progress_marks() %}
        {% set mark, upstream = marks.get(this.identifier), bridgehead.upstream(marks) %}
        {% set is_valid = mark and mark['load_id'] and mark['fingerprint'] == upstream.fingerprint and bridgehead.is_continued() %}
        {% set fresh = {'load_id': 0, 'audited_load_id': 0, 'generation': invocation_id} %}
        {% do known.update({model.unique_id: {'stored': mark if is_valid else fresh, 'upstream': upstream}}) %}
    {% endif %}
    {{ return(known[model.unique_id]) }}
{% endmacro %}


{% macro sees_every_row() %}
    {{ return(not (flags.EMPTY or invocation_args_dict.get('sample'))) }}
{% endmacro %}


{% macro record_progress() %}
    {% if execute and model.config.materialized == 'incremental' and target.type == 'duckdb' %}
        {% set earlier, upstream = bridgehead.progress().stored, bridgehead.progress().upstream %}
        delete from {{ bridgehead.progress_table() }} where model = '{{ this.identifier }}';
        insert into {{ bridgehead.progress_table() }}
        select
            '{{ this.identifier }}',
            {# No further than the models that it reads, which a partial run can leave behind. #}
            least(max(load_id), {{ upstream.load_id if bridgehead.sees_every_row() else 0 }}),
            '{{ upstream.fingerprint }}',
            {{ earlier['audited_load_id'] }},
            '{{ earlier['generation'] }}',
            '{{ this.schema }}.{{ this.identifier }}',
            '{{ (model.config.unique_key or []) | join(',') }}'
        from ops.loads
    {% endif %}
{% endmacro %}


{#
What this model is built from: its own SQL, the views above it, the rows of seeds and of models
tagged `settings`, and the marks of the nearest incremental models.
#}
{% macro upstream(marks) %}
    {% set parts, load_ids, pending, seen = [], [2147483647], [model.unique_id], [] %}
    {% set engine = adapter.dispatch('upstream_on_engine', 'bridgehead')() %}
    {% do parts.extend(engine.parts) %}
    {% for _ in range(graph.nodes | length) %}
        {% if not pending %}{% break %}{% endif %}
        {% set node = graph.nodes[pending.pop()] %}
        {% if node.resource_type == 'seed' or ('settings' in node.tags and node.unique_id != model.unique_id) %}
            {% do parts.append(bridgehead.rows_as_text(node.relation_name)) %}
        {% elif (node.config.materialized == 'incremental' or node.unique_id in engine.marked) and node.unique_id != model.unique_id %}
            {% set mark = marks.get(node.alias, {'load_id': 0, 'fingerprint': ''}) %}
            {% do parts.append(mark['fingerprint']) %}
            {% do load_ids.append(mark['load_id'] | int) %}
        {% else %}
            {% do parts.append(node.checksum.checksum) %}
            {% for parent in node.depends_on.nodes if parent in graph.nodes and parent not in seen %}
                {% do seen.append(parent) %}
                {% do pending.append(parent) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return({'fingerprint': local_md5(parts | sort | join('|')), 'load_id': load_ids | min}) }}
{% endmacro %}


{# What else a fingerprint takes in, and which other models have a mark. #}
{% macro duckdb__upstream_on_engine() %}
    {{ return({'parts': [], 'marked': []}) }}
{% endmacro %}


{# Read once: dbt has finished with a relation before it starts on anything below it. #}
{% macro rows_as_text(relation) %}
    {% set known = bridgehead.remembered('rows') %}
    {% if relation not in known %}
        {% set rows = run_query('select * from ' ~ relation) %}
        {% do known.update({relation: rows | map('list') | map('string') | sort | join}) %}
    {% endif %}
    {{ return(known[relation]) }}
{% endmacro %}
