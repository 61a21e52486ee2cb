{# The write behind the keyed strategies: drop the rows of the `replaced` keys, add the new. #}
{% macro delete_then_insert(arguments, replaced) %}
    {% set is_replaced %}
        exists (
            select 1 from {{ replaced }} as replaced
            where
                {% for column in arguments.unique_key -%}
                    {{ 'and' if not loop.first }} replaced.{{ column }} = stored.{{ column }}
                {% endfor %}
        )
    {% endset %}
    {{ bridgehead.delete_rows(arguments, is_replaced if bridgehead.applied_load() else none) }}
    {{ bridgehead.insert_new_rows(arguments) }}
{% endmacro %}


{# Every strategy is some of these, then one `insert_new_rows`. With no condition, all rows go. #}
{% macro delete_rows(arguments, condition=none) %}
    {{ return(adapter.dispatch('delete_rows', 'bridgehead')(arguments, condition)) }}
{% endmacro %}

{% macro duckdb__delete_rows(arguments, condition) %}
    delete from {{ arguments.target_relation }} as stored {% if condition %}where {{ condition }}{% endif %};
{% endmacro %}


{% macro insert_new_rows(arguments) %}
    {{ return(adapter.dispatch('insert_new_rows', 'bridgehead')(arguments)) }}
{% endmacro %}

{% macro duckdb__insert_new_rows(arguments) %}
    {% set columns = get_quoted_csv(arguments.dest_columns | map(attribute='name')) %}
    insert into {{ arguments.target_relation }} ({{ columns }})
    select {{ columns }} from {{ arguments.temp_relation }}
{% endmacro %}
