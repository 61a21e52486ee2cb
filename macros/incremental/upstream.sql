{#
What this model is built from. `fingerprint` covers its own logic, that of the views and tables above it,
the rows of seeds and of models tagged `settings`, and the fingerprints of the nearest incremental models.
`load_id` is the furthest that its mark may advance, since a partial run can leave those models behind.
#}
{% macro upstream(marks) %}
    {% set engine = adapter.dispatch('upstream_on_engine', 'bridgehead')() %}
    {% set own = graph.nodes[model.unique_id] %}
    {% set parts, load_ids, unmarked = engine.parts + [bridgehead.logic_of(own)], [2147483647], [] %}
    {% set above = own.depends_on.nodes | list %}
    {# The list grows while the loop reads it. #}
    {% for key in above if key in graph.nodes %}
        {% set node = graph.nodes[key] %}
        {% if node.resource_type == 'seed' or 'settings' in node.tags %}
            {% do parts.append(bridgehead.rows_checksum(node.relation_name)) %}
        {% elif key in engine.marked or bridgehead.records_progress(node) %}
            {% set mark = marks.get(node.alias, {'load_id': 0, 'fingerprint': ''}) %}
            {% do parts.append(mark['fingerprint']) %}
            {% do load_ids.append(mark['load_id'] | int) %}
        {% else %}
            {% do parts.append(bridgehead.logic_of(node)) %}
            {% do unmarked.append(node) %}
            {% do above.extend(node.depends_on.nodes | reject('in', above) | list) %}
        {% endif %}
    {% endfor %}

    {% set fingerprint = local_md5(parts | sort | join('|')) %}
    {% set mark = marks.get(this.identifier) %}
    {% set applied = mark['load_id'] | int if mark and mark['fingerprint'] == fingerprint and bridgehead.is_continued() else 0 %}
    {% do load_ids.extend(bridgehead.limits_of(unmarked, applied)) %}
    {{ return({'fingerprint': fingerprint, 'load_id': load_ids | min}) }}
{% endmacro %}


{# The limits that upstream views and tables put on this model's mark. A limit of 0 makes the next build start over. #}
{% macro limits_of(nodes, applied) %}
    {% set limits, built = [], bridgehead.remembered('built') %}
    {% set records = bridgehead.remembered('nodes') %}
    {% for node in nodes if node.config.materialized != 'ephemeral' %}
        {% set kind, key = node.config.materialized | replace('bridgehead_', ''), node.unique_id %}
        {% if kind not in ('view', 'table') %}
            {# This may be a user's own incremental model, and nothing records which of its rows have changed. #}
            {% do limits.append(0) %}
        {% elif key not in built and key not in selected_resources %}
            {% if key in records and records[key].logic != bridgehead.logic_of(node) %}
                {# Its logic has changed, and this run does not build it again. #}
                {% do limits.append(0) %}
            {% elif kind == 'table' %}
                {# A table that this run does not build may lack the latest loads. #}
                {% do limits.append(applied) %}
            {% elif key not in records and not applied %}
                {# Spark keeps no records, so whatever made this model start over may have outdated the view. #}
                {% do limits.append(0) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(limits) }}
{% endmacro %}


{% macro records_progress(node) %}
    {% set hooks = node.config['post-hook'] | map(attribute='sql') | join %}
    {{ return(target.type == 'duckdb' and node.config.materialized == 'incremental' and 'record_progress' in hooks) }}
{% endmacro %}


{# The engine's own `parts` of a fingerprint, and the other models that have a mark on this engine. #}
{% macro duckdb__upstream_on_engine() %}
    {{ return({'parts': [], 'marked': []}) }}
{% endmacro %}


{# A checksum of a relation's rows. It can be cached, since dbt builds a relation before anything that reads it. #}
{% macro rows_checksum(relation) %}
    {% set known = bridgehead.remembered('rows') %}
    {% if relation not in known %}
        {% set rows = run_query('select * from ' ~ relation) %}
        {% do known.update({relation: local_md5(rows | map('list') | map('string') | sort(case_sensitive=true) | join)}) %}
    {% endif %}
    {{ return(known[relation]) }}
{% endmacro %}
