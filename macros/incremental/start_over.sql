{#
A pre-hook. When an incremental model starts over, its table is first replaced by an empty one with
the model's present columns. dbt does not change a column's type under `append_new_columns`, which a
contract requires, so amounts with more decimals than before would be rounded to the old type.

It runs in the model's transaction, so a failed build keeps the old table.
#}
{% macro reset_table_if_starting_over() %}
    {% if execute and model.config.materialized == 'incremental' and is_incremental() and not bridgehead.applied_load() %}
        {% set has_contract = config.get('contract').enforced %}
        {% call statement('reset_table') %}
            create or replace table {{ this }}
            {% if has_contract %}
                {{ get_table_columns_and_constraints() }}
            {% else %}
                as {{ get_empty_subquery_sql(compiled_code, config.get('sql_header')) }}
            {% endif %}
        {% endcall %}
        {% do create_indexes(this) %}
    {% endif %}
{% endmacro %}
