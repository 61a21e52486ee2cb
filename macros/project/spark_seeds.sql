{# Loads seeds on the `spark` target. dbt takes this macro only from the root project. #}
{% macro spark__load_csv_rows(model, agate_table) %}
    {{ return(bridgehead.insert_seed_rows(model, agate_table)) }}
{% endmacro %}
