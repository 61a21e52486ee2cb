{#
Builds Bridgehead's own models with fewer statements. Yours are built by dbt, as usual. dbt takes
these only from the root project, which is why they are here. Without them, builds are just slower.
#}

{% materialization view, adapter='duckdb' %}
    {{ return(bridgehead.materialize('view') or dbt.materialization_view_duckdb()) }}
{% endmaterialization %}


{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {{ return(bridgehead.materialize('table') or dbt.materialization_table_duckdb()) }}
{% endmaterialization %}


{% materialization incremental, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {{ return(bridgehead.materialize('incremental') or dbt.materialization_incremental_duckdb()) }}
{% endmaterialization %}
