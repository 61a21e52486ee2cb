{# Production builds into `bi`, and a target with `schema: dev` into `dev_bi`. See docs/developing.md. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ bridgehead.schema_for(custom_schema_name) }}
{%- endmacro %}
