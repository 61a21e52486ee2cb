{#
The materialization of Bridgehead's views. dbt's own creates a view under another name, renames it and
the old one, and drops the old one. DuckDB can replace a view in one statement, which saves a fifth
of a night's build. The Spark version is in spark/materialize.sql.
#}
{% materialization bridgehead_view, adapter='duckdb' %}
    {% set view, existing = this.incorporate(type='view'), load_cached_relation(this) %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}{{ run_hooks(pre_hooks) }}
    {% if config.get('contract').enforced %}{% do get_assert_columns_equivalent(compiled_code) %}{% endif %}
    {% call statement('main') %}
        {{ config.get('sql_header') or '' }}
        {% if existing and not existing.is_view %}drop table {{ existing }};{% endif %}
        create or replace view {{ view }} as ({{ '\n' ~ compiled_code ~ '\n' }})
    {% endcall %}
    {% do persist_docs(view, model) %}
    {{ run_hooks(post_hooks) }}{% do adapter.commit() %}{{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [view]}) }}
{% endmaterialization %}
