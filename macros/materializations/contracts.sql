{# Each column of a query, with its type as DuckDB spells it. #}
{% macro column_types(query) %}
    {% set types = {} %}
    {% for row in adapter.add_query('describe (\n' ~ query ~ '\n)', auto_begin=false)[1].fetchall() %}
        {# A repeated name must not hide behind the first. #}
        {% do types.update({row[0]: 'repeated' if row[0] in types else row[1]}) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}


{# An exact match passes at once. Anything else is for dbt's own check to judge and explain. #}
{% macro enforce_contract(types) %}
    {% set spellings, declared = bridgehead.remembered('types'), {} %}
    {% for column in model.columns.values() %}
        {% set type = column['data_type'] %}
        {% if type and type not in spellings %}
            {% do spellings.update({type: bridgehead.column_types('select cast(null as ' ~ type ~ ') as typed').typed}) %}
        {% endif %}
        {% do declared.update({column['name']: spellings[type]}) %}
    {% endfor %}
    {% if types != declared %}
        {% do get_assert_columns_equivalent(compiled_code) %}
    {% endif %}
{% endmacro %}
