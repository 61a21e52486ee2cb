{#
`dbt_state.nodes` has a row for each model, seed, snapshot and test. It holds the logic and the load that
the node was last built with, and whether it is due: whether it must be built, or pass, before publishing.
The logic is empty where it is not known, as after a run that was killed while changing it.
#}

{% macro nodes_table() %}
    {{ return(bridgehead.progress_table().incorporate(path={'identifier': 'nodes'})) }}
{% endmacro %}


{# The stored record of each node that the project has now. One with no record is due, unless it is a test. #}
{% macro read_nodes() %}
    {% set stored, records, ours = {}, {}, bridgehead.our_nodes() %}
    {% set table = bridgehead.nodes_table() %}
    {% if adapter.get_relation(table.database, table.schema, table.identifier) %}
        {% set query = 'select node_id, logic, load_id, is_due, has_failed from ' ~ table %}
        {% for row in adapter.add_query(query, auto_begin=false)[1].fetchall() %}
            {% do stored.update({row[0]: row[1:]}) %}
        {% endfor %}
    {% endif %}
    {% for key, node in graph.nodes.items() if node.resource_type != 'operation' and node.config.materialized != 'ephemeral' %}
        {% set is_test = node.resource_type == 'test' %}
        {% set logic, load_id, is_due, has_failed = stored.get(key, ('', 0, not is_test, false)) %}
        {% do records.update({key: {
            'name': node.name, 'is_test': is_test, 'is_ours': key in ours, 'logic': logic,
            'load_id': load_id, 'is_due': is_due, 'has_failed': has_failed
        }}) %}
    {% endfor %}
    {{ return(records) }}
{% endmacro %}


{% macro write_nodes(records, due) %}
    {% set rows = [] %}
    {% for key, record in records.items() %}
        {% do rows.append(dict(record, node_id=key, is_due=key in due)) %}
    {% endfor %}
    {% set types = {
        'node_id': 'string', 'name': 'string', 'is_ours': 'boolean', 'logic': 'string',
        'load_id': 'integer', 'is_due': 'boolean', 'has_failed': 'boolean'
    } %}
    create or replace table {{ bridgehead.nodes_table() }} as
    select unnest(from_json('{{ tojson(rows) | replace("'", "''") }}', '{{ tojson([types]) }}'), recursive := true)
{% endmacro %}


{#
The nodes that accounting exports wait for: our models, a user's replacement for a model that the exports read,
everything upstream of these, and the tests that read only these.
#}
{% macro our_nodes() %}
    {% set keys, tests = [], [] %}
    {% set exported = 'd365\\.|finance\\.(export_blockers|exported_bookings|xero_journal|quickbooks_journal)$' %}
    {% for key, node in graph.nodes.items() %}
        {% do keys.append(key) if node.package_name == 'bridgehead' or modules.re.match(exported, node.config.schema ~ '.' ~ node.alias) %}
    {% endfor %}
    {# The list grows while the loop reads it. #}
    {% for key in keys if key in graph.nodes %}
        {% do keys.extend(graph.nodes[key].depends_on.get('nodes', []) | reject('in', keys) | list) %}
    {% endfor %}
    {% for key, node in graph.nodes.items() if node.resource_type == 'test' and node.depends_on.nodes %}
        {% do tests.append(key) if not node.depends_on.nodes | reject('in', keys) | list %}
    {% endfor %}
    {{ return(set(keys + tests)) }}
{% endmacro %}


{% macro with_descendants(keys) %}
    {% set found, children = keys | list, bridgehead.remembered('children') %}
    {% for key, node in (graph.nodes if not children else {}).items() %}
        {% for parent in node.depends_on.get('nodes', []) %}{% do children.setdefault(parent, []).append(key) %}{% endfor %}
    {% endfor %}
    {# The list grows while the loop reads it. #}
    {% for key in found %}
        {% do found.extend(children.get(key, []) | reject('in', found) | list) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# The nodes that are due once the `started` ones have begun to run. #}
{% macro due_after_starting(records, started, load_id) %}
    {% if bridgehead.builds_only_changes() %}
        {{ return(set(selected_resources + bridgehead.users_nodes() | map(attribute='unique_id') | list)) }}
    {% endif %}
    {% set started, moves_on = started | select('in', records) | list, [] %}
    {% for key in started if records[key].is_ours and not records[key].is_test %}{% do moves_on.append(key) %}{% endfor %}
    {% set due = bridgehead.with_descendants(started) %}
    {% for key, record in records.items() %}
        {% if record.is_due %}
            {% do due.append(key) %}
        {% elif record.is_ours and not record.is_test and flags.WHICH != 'test' %}
            {% if record.logic != bridgehead.logic_of(graph.nodes[key]) or (moves_on and record.load_id != load_id) %}
                {# All our models must be built with the same logic and from the same load, so everything is due. #}
                {{ return(set(records)) }}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(set(due)) }}
{% endmacro %}
