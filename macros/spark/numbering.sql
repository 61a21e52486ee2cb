{#
A lake holds the rows of several loaders, so it renumbers their runs and loads (see sources.sql). These
macros give a model the loader's own numbers, so that its keys are the same on Spark as on DuckDB.
A DuckDB warehouse has one loader, and needs no translation.
#}

{% macro own_run(run_id) -%}
    {{ return(adapter.dispatch('own_run', 'bridgehead')(run_id)) }}
{%- endmacro %}

{% macro duckdb__own_run(run_id) -%}
    {{ run_id }}
{%- endmacro %}

{% macro spark__own_run(run_id) -%}
    {{ run_id }} % 10000000
{%- endmacro %}


{% macro own_load(load_id) -%}
    {{ return(adapter.dispatch('own_load', 'bridgehead')(load_id)) }}
{%- endmacro %}

{% macro duckdb__own_load(load_id) -%}
    {{ load_id }}
{%- endmacro %}

{% macro spark__own_load(load_id) -%}
    (select max(numbers._load) from dbt_state.lake_loads as numbers where numbers._lake_load = {{ load_id }})
{%- endmacro %}


{# Whether two rows of `ops` come from the same loader. #}
{% macro same_loader(left, right) -%}
    {{ return(adapter.dispatch('same_loader', 'bridgehead')(left, right)) }}
{%- endmacro %}

{% macro duckdb__same_loader(left, right) -%}
    true
{%- endmacro %}

{% macro spark__same_loader(left, right) -%}
    {{ left }}._loader = {{ right }}._loader
{%- endmacro %}


{# The number that the organization's loader will give its next export batch. #}
{% macro next_batch(batches, organization_id) -%}
    {{ return(adapter.dispatch('next_batch', 'bridgehead')(batches, organization_id)) }}
{%- endmacro %}

{% macro duckdb__next_batch(batches, organization_id) -%}
    (select coalesce(max(batches.batch_id), 0) + 1 from {{ batches }} as batches)
{%- endmacro %}

{% macro spark__next_batch(batches, organization_id) -%}
    (
        select coalesce(max(batches.batch_id), 0) + 1
        from {{ batches }} as batches
        inner join (select distinct organization_id, _loader from ops.packages) as fed on batches._loader = fed._loader
        where fed.organization_id = {{ organization_id }}
    )
{%- endmacro %}
