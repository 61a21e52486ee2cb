{#
Loads seeds into DuckDB by column name. dbt takes these macros only from the root project, which is
why they are here. Keep this file at this path: Bridgehead's seed reader is on only where it exists.
#}

{# dbt copies a file into the existing table by position, so make a new table when the columns differ. #}
{% macro duckdb__reset_csv_table(model, full_refresh, old_relation, agate_table) %}
    {% set stored = adapter.get_columns_in_relation(old_relation) | map(attribute='name') | list %}
    {% set has_other_columns = stored != agate_table.column_names | list %}
    {{ return(dbt.default__reset_csv_table(model, full_refresh or has_other_columns, old_relation, agate_table)) }}
{% endmacro %}


{# Bridgehead's seeds are inserted from the rows that it read. Yours are copied from the file, as usual. #}
{% macro duckdb__load_csv_rows(model, agate_table) %}
    {% if agate_table.is_tidied is defined %}
        {{ return(dbt.default__load_csv_rows(model, agate_table)) }}
    {% endif %}
    {{ return(dbt.duckdb__load_csv_rows(model, agate_table)) }}
{% endmacro %}
