{#
Parquet tables have no delete and no transaction. So rows are written to a new table in `dbt_state`,
and the public name is a view that is then moved to it, with the progress mark among its properties.
A killed run leaves the old rows with the old mark, the new rows with the new mark, or no view. With no view, the
model starts over.
#}
{% macro store(schema, name, query, columns=none, mark='') %}
    {% set table = bridgehead.state_table(schema, name, invocation_id) %}
    {% set columns = columns or bridgehead.spark_types(query) %}
    {# The table is created before the insert, so that the next run can drop any files that a killed run leaves. #}
    {% do adapter.add_query('create table ' ~ table ~ ' (' ~ bridgehead.spark_columns(columns) ~ ') using ' ~ var('spark_format', 'parquet')) %}
    {% do adapter.add_query('insert into ' ~ table ~ ' by name select * from (\n' ~ query ~ '\n) as built') %}
    {% do bridgehead.replace_spark_view(schema, name, 'select * from ' ~ table, mark) %}
    {% do bridgehead.drop_others(table) %}
{% endmacro %}


{% macro replace_spark_view(schema, name, query, mark='') %}
    {% set view = schema ~ '.' ~ bridgehead.spark_name(name) %}
    {% do adapter.add_query('create or replace view ' ~ view ~ " tblproperties ('bridgehead.mark' = '" ~ mark ~ "') as\n" ~ query) %}
{% endmacro %}


{% macro state_table(schema, name, version) %}
    {{ return('dbt_state.' ~ modules.re.sub('[^a-z0-9_]', '_', (schema ~ '__' ~ name) | lower) ~ '__' ~ local_md5(version)[:8]) }}
{% endmacro %}


{# Drops the table's earlier versions, which may hold personal details that have since been erased. #}
{% macro drop_others(table) %}
    {% set found = bridgehead.remembered('state tables') %}
    {% if not found %}
        {% do found.update(names=bridgehead.fetch('show tables in dbt_state') | map(attribute=1) | list) %}
    {% endif %}
    {% for name in found.names if ('dbt_state.' ~ name)[:-8] == table[:-8] and name[-8:] != table[-8:] %}
        {% do adapter.add_query('drop table if exists dbt_state.' ~ name ~ ('' if name.startswith('lake_') else ' purge')) %}
    {% endfor %}
{% endmacro %}


{% macro spark_types(query) %}
    {% set types = {} %}
    {% for row in bridgehead.fetch('describe query select * from (\n' ~ query ~ '\n) as described') %}
        {% do types.update({row[0]: row[1]}) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}


{# dbt-spark's own would load an empty cell as the word None, and fail on an apostrophe. #}
{% macro insert_seed_rows(model, rows) %}
    {% for some in rows.rows | batch(1000) %}
        {% set statement %}
            insert into {{ this }} values
            {% for row in some -%}
                ({% for value in row -%}
                    {%- set type = model.config.column_types.get(rows.column_names[loop.index0]) or adapter.convert_type(rows, loop.index0) -%}
                    cast({{ 'null' if value is none else bridgehead.spark_text(value | string) }} as {{ type }}){{ ', ' if not loop.last }}
                {%- endfor %}){{ ',' if not loop.last }}
            {% endfor %}
        {% endset %}
        {% do adapter.add_query(statement, abridge_sql_log=true) %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}


{% macro fetch(query) %}
    {{ return(adapter.add_query(query)[1].fetchall()) }}
{% endmacro %}


{% macro spark_columns(types) -%}
    {% for name, type in types.items() %}{{ bridgehead.spark_name(name) }} {{ type }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}


{% macro spark_name(name) -%}
    `{{ name | replace('`', '``') }}`
{%- endmacro %}


{# Spark would read a backslash as an escape, and `${name}` as a setting. #}
{% macro spark_text(text) -%}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") | replace('${', '$\\{') }}'
{%- endmacro %}
