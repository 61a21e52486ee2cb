{# The nodes that have rows of their own to publish. #}
{% macro publishable_nodes() %}
    {{ return(graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'snapshot', 'seed']) | list) }}
{% endmacro %}


{# Each of them as `schema.name`, with what it reads. #}
{% macro model_relations() %}
    {% set relations = {} %}
    {% for node in bridgehead.publishable_nodes() %}
        {% set parents = [] %}
        {% for key in node.depends_on.get('nodes', []) %}
            {% set parent = graph.nodes.get(key) %}
            {% do parents.append(parent.schema ~ '.' ~ parent.alias if parent else key) %}
        {% endfor %}
        {% do relations.update({node.schema ~ '.' ~ node.alias: parents}) %}
    {% endfor %}
    {{ return(relations) }}
{% endmacro %}


{# Each of them as `schema.name`, with the descriptions and the primary key that its YAML gives. #}
{% macro model_descriptions() %}
    {% set described = {} %}
    {% for node in bridgehead.publishable_nodes() %}
        {% do described.update({node.schema ~ '.' ~ node.alias: {
            'description': node.description,
            'columns': dict(zip(node.columns | map('lower'), node.columns.values() | map(attribute='description'))),
            'primary_key': node.config.meta.get('primary_key', [])
        }}) %}
    {% endfor %}
    {{ return(described) }}
{% endmacro %}


{#
The names of the columns tagged `personal`. Such a name is personal in every model, including users' own. A journal's
`description` is too common a name for that, so it is listed with its model, and with each user's model below that.
#}
{% macro personal_columns() %}
    {% set names, described = [], [] %}
    {% set models = bridgehead.publishable_nodes() %}
    {% for node in models %}
        {% for column in node.columns.values() if 'personal' in column.tags + column.config.tags %}
            {% set is_common = column.name == 'description' and node.package_name == 'bridgehead' %}
            {% do described.append(node) if is_common else names.append(column.name | lower) %}
        {% endfor %}
    {% endfor %}
    {% set users = models | rejectattr('package_name', '==', 'bridgehead') | list %}
    {# The list grows while the loop reads it. #}
    {% for node in described %}
        {% do names.append((node.schema ~ '.' ~ node.alias ~ '.description') | lower) %}
        {% for other in users if node.unique_id in other.depends_on.get('nodes', []) and other not in described %}
            {% do described.append(other) %}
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
