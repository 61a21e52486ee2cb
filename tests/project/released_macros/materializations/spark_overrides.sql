{#
Builds Bridgehead's own models on Spark. Yours are built by dbt, as usual. dbt takes these only from
the root project, which is why they are here. The `spark` target does not work without them.
#}

{% materialization view, adapter='spark' %}
    {{ return(bridgehead.materialize_on_spark() or dbt.materialization_view_spark()) }}
{% endmaterialization %}


{% materialization table, adapter='spark', supported_languages=['sql', 'python'] %}
    {{ return(bridgehead.materialize_on_spark() or dbt.materialization_table_spark()) }}
{% endmaterialization %}


{% materialization incremental, adapter='spark', supported_languages=['sql', 'python'] %}
    {{ return(bridgehead.materialize_on_spark() or dbt.materialization_incremental_spark()) }}
{% endmaterialization %}


{% macro spark__load_csv_rows(model, agate_table) %}
    {{ return(bridgehead.insert_seed_rows(model, agate_table)) }}
{% endmacro %}
