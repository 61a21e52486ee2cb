{# A DuckDB target with a schema of its own is for development. It shares only `raw` and `ops`. #}
{% macro is_development() %}
    {% set production = ['main', var('production_schema', 'main') | lower] %}
    {{ return(target.type == 'duckdb' and target.schema | lower not in production) }}
{% endmacro %}


{# In production, schemas are public names: `core`, not `main_core`. #}
{% macro schema_for(name) %}
    {{ return(target.schema ~ '_' ~ name if name and bridgehead.is_development() else name or target.schema) }}
{% endmacro %}


{# A user's own `generate_schema_name`, or a target's schema such as `bi`, could defeat the prefix. #}
{% macro refuse_production_schemas(keys) %}
    {% set production = graph.nodes.values() | map(attribute='config.schema') | select | map('lower') | list %}
    {% do production.extend(['main', 'raw', 'ops', 'dbt_state', var('production_schema', 'main') | lower]) %}
    {% if target.schema | lower in production %}
        {% do exceptions.raise_compiler_error(
            'The target "' ~ target.name ~ '" has the schema "' ~ target.schema ~ '", which production uses. '
            ~ 'Nothing was built. Give it another in profiles.yml, such as "dev". See docs/developing.md.'
        ) %}
    {% endif %}
    {% for node in graph.nodes.values() if node.unique_id in keys and node.relation_name %}
        {% if node.schema | lower in production or target.schema | lower not in node.schema | lower %}
            {% do exceptions.raise_compiler_error(
                'The development target "' ~ target.name ~ '" would write ' ~ node.name ~ ' into "' ~ node.schema
                ~ '", which is not one of its own schemas. Nothing was built. In macros/generate_schema_name.sql, '
                ~ 'return bridgehead.schema_for(custom_schema_name). For a snapshot, set `schema` in place of '
                ~ '`target_schema`. See docs/developing.md.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
