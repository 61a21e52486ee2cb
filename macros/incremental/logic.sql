{#
A checksum of a node's own logic: its code, config and column types, the sources that it reads, and every
macro, var and environment variable that these reach. dbt's `depends_on.macros` would not do: it omits
strategies and vars, and partial parsing leaves it stale when a user adds an overriding macro.
#}
{% macro logic_of(node) %}
    {% set known = bridgehead.remembered('logic') %}
    {% if node.unique_id not in known %}
        {% set code = bridgehead.code_of(node) %}
        {% set reached = {'code': code} %}
        {% for name in bridgehead.names_in(code, node.package_name, is_users=node.package_name != 'bridgehead') %}
            {% do reached.update(bridgehead.reached_from(name, node.package_name)) %}
        {% endfor %}
        {% set text = reached.values() | sort(case_sensitive=true) | join('\n') %}

        {% set config = {} %}
        {% set describing = ('access', 'docs', 'grants', 'group', 'meta', 'persist_docs', 'tags') %}
        {% for key, value in node.config.items() if value and key not in describing %}
            {% do config.update({key: value}) %}
        {% endfor %}
        {# Most of `meta` is documentation too, so a key counts only if the code mentions it. #}
        {% for key, value in node.config.meta.items() if key | string in text %}
            {% do config.update({'meta.' ~ key: value}) %}
        {% endfor %}
        {% set parents = [] %}
        {% for key in node.depends_on.get('nodes', []) | sort %}
            {% do parents.append(graph.sources[key].relation_name if key in graph.sources else key) %}
            {# An ephemeral model's SQL is compiled into the models that read it. #}
            {% if key in graph.nodes and graph.nodes[key].config.materialized == 'ephemeral' %}
                {% do parents.append(bridgehead.logic_of(graph.nodes[key])) %}
            {% endif %}
        {% endfor %}
        {% set typed = node.columns.values() | selectattr('data_type') | list %}
        {% set file = node.checksum.checksum if node.resource_type == 'seed' else '' %}
        {% set parts = [text, config, parents, file, node.relation_name, typed | join(',', 'name'), typed | join(',', 'data_type')] %}
        {% do known.update({node.unique_id: local_md5(tojson(parts, sort_keys=true))}) %}
    {% endif %}
    {{ return(known[node.unique_id]) }}
{% endmacro %}


{# The node's code and hooks, and the calls that dbt makes to build it. #}
{% macro code_of(node) %}
    {% set config = node.config %}
    {% set parts = [node.raw_code] + (config['pre-hook'] + config['post-hook']) | map(attribute='sql') | list %}
    {% for engine in (target.type, 'default') %}
        {% do parts.append('{{ materialization_' ~ config.materialized ~ '_' ~ engine ~ '() }}') %}
    {% endfor %}
    {% if 'incremental' in config.materialized %}
        {% do parts.append('{{ get_incremental_' ~ (config.incremental_strategy or 'default') | replace('+', '_') ~ '_sql() }}') %}
    {% endif %}
    {{ return(bridgehead.without_comments(parts | join('\n'))) }}
{% endmacro %}


{# Neither a Jinja comment nor Windows line endings change what code does. #}
{% macro without_comments(code) %}
    {{ return(modules.re.sub('(?s)[{]#.*?#[}]|\r', '', code)) }}
{% endmacro %}
