{#
`loader run` builds only what is downstream of the sources that have changed. It says in BRIDGEHEAD_BUILD which kind of
build it has started:

- `whole` builds every node, and records in `dbt_state.plan` what the later builds need for their selection.
- `changes` builds a selection. The loader has found the project and the built tables to be as its last build left them,
  so the nodes that it leaves out are up to date.

Any other build that leaves nodes out is partial, and cannot be published. See loader/dbt_runner/changes.py.
#}

{% macro builds_only_changes() %}
    {{ return(env_var('BRIDGEHEAD_BUILD', '') == 'changes') }}
{% endmacro %}


{# Counts the nodes that are not selected as built from this load, and advances their progress marks. #}
{% macro carry_forward(records, selected, load_id) %}
    {% set marked = ["''"] %}
    {% for key, record in records.items() if key not in selected and not record.is_test %}
        {% do record.update(load_id=load_id) %}
        {% do bridgehead.remembered('built').update({key: true}) %}
        {% do marked.append(bridgehead.as_text(graph.nodes[key].alias)) if bridgehead.records_progress(graph.nodes[key]) %}
    {% endfor %}
    update {{ bridgehead.progress_table() }} set load_id = {{ load_id }}
    where model in ({{ marked | join(', ') }}) and load_id = (select passed_load_id from {{ bridgehead.builds_table() }})
{% endmacro %}


{% macro write_plan() %}
    {% set own, always, exclude = bridgehead.users_nodes(), [], ['package:bridgehead,config.materialized:bridgehead_view'] %}
    {% for node in own %}
        {% if node.resource_type == 'operation' %}
            {# dbt runs the user's hooks only if it has something to build. #}
            {% do always.append('package_history') %}
        {% else %}
            {% do always.append('package:' ~ node.package_name ~ ',resource_type:test' if node.resource_type == 'test' else node.name ~ '+') %}
        {% endif %}
    {% endfor %}
    {% for node in bridgehead.idle_nodes(own) if node.config.materialized not in ('bridgehead_view', 'ephemeral') %}
        {% do exclude.append(node.fqn | join('.')) %}
    {% endfor %}
    {% set plan = {'digests': bridgehead.source_digests(), 'always': always | unique | list, 'exclude': exclude} %}
    create or replace table {{ bridgehead.builds_table().incorporate(path={'identifier': 'plan'}) }} as
    select {{ bridgehead.as_text(tojson(plan)) }} as contents
{% endmacro %}


{# The user's nodes may read anything, even the time of day, so they always run. Seeds and their tests need not. #}
{% macro users_nodes() %}
    {% set nodes, seeds = [], graph.nodes.values() | selectattr('resource_type', '==', 'seed') | map(attribute='unique_id') | list %}
    {% for node in graph.nodes.values() if node.package_name != 'bridgehead' and node.resource_type != 'seed' %}
        {% set parents = node.depends_on.get('nodes', []) %}
        {% set tests_seeds = node.resource_type == 'test' and parents and not parents | reject('in', seeds) | list %}
        {% do nodes.append(node) if not tests_seeds %}
    {% endfor %}
    {{ return(nodes) }}
{% endmacro %}


{#
A model tagged `imports` has no rows until one of its inputs is imported, however the bookings change. So it is idle if
nothing above it has imported rows, has asked `last_import` and found one, or is the user's. So is a test of idle models.
#}
{% macro idle_nodes(own) %}
    {% set awake = bridgehead.remembered('found an import') | list + own | map(attribute='unique_id') | list %}
    {% for key, source in graph.sources.items() if source.source_name == 'imports' and source.package_name == 'bridgehead' %}
        {% do awake.append(key) if adapter.add_query('select 1 from ' ~ source.relation_name ~ ' limit 1', auto_begin=false)[1].fetchall() %}
    {% endfor %}
    {% set awake, idle = bridgehead.with_descendants(awake), {} %}
    {% for key, node in graph.nodes.items() if node.resource_type == 'model' and 'imports' in node.tags and key not in awake %}
        {% do idle.update({key: node}) %}
    {% endfor %}
    {% for key, node in graph.nodes.items() if node.resource_type == 'test' and key not in awake and node.depends_on.nodes %}
        {% do idle.update({key: node}) if not node.depends_on.nodes | reject('in', idle) | list %}
    {% endfor %}
    {{ return(idle.values() | list) }}
{% endmacro %}


{#
A query for the selector, the row count and a digest of each source that our nodes read. Rows are only ever added to `raw`
and to a source whose `meta` says `append_only`, so there the count is enough. An erasure is followed by a whole build.
#}
{% macro source_digests() %}
    {% set read, queries = [], [] %}
    {% for node in graph.nodes.values() if node.package_name == 'bridgehead' %}
        {% do read.extend(node.depends_on.get('nodes', [])) %}
    {% endfor %}
    {% for key, source in graph.sources.items() if key in read %}
        {% set meta = source.config.meta or {} %}
        {% do queries.append(
            "select '" ~ key | replace('source.', 'source:', 1) ~ "+', count(*), "
            ~ ("''" if source.schema == 'raw' or meta.append_only else "concat(sum(hash(source)))")
            ~ ' from ' ~ source.relation_name ~ ' as source where ' ~ meta.get('rows_read', 'true')
        ) %}
    {% endfor %}
    {{ return(queries | sort | join(' union all ')) }}
{% endmacro %}
