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


{# The names of the columns tagged `personal`. Such a name is personal in every model, including users' own. #}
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
