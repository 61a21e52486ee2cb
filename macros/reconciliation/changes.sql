{#
A night matches again only the items that its loads can affect. A stored model that works in this way sets
`matched_load`, and the views and ephemeral models above it leave out what has not changed since. Read from anywhere
else, those give all their rows. Spark matches everything in every build.
#}

{# Called in a model whose rows for a `key`, over all loads, replace the stored ones. It writes no SQL. #}
{% macro replaces_changed(key) -%}
    {%- if target.type == 'duckdb' -%}
        {{- config(incremental_strategy='replace_by_key', unique_key=key) -}}
    {%- endif -%}
    {{- bridgehead.sets_matched_load() -}}
{%- endmacro %}


{% macro sets_matched_load() -%}
    {%- if target.type == 'duckdb' -%}
        {{- config(pre_hook='set variable matched_load = {{ bridgehead.applied_load() }}') -}}
    {%- endif -%}
{%- endmacro %}


{#
The last load that the model being built has applied, or 0 if it starts over. It is a variable of the connection,
because dbt compiles a view or an ephemeral model without knowing which model will read it.
#}
{% macro matched_load() -%}
    {{ "coalesce(getvariable('matched_load'), 0)" if target.type == 'duckdb' else '0' }}
{%- endmacro %}


{# Whether a load after `matched_load` started or ended the row. #}
{% macro is_changed(rows) -%}
    (
        {{ rows }}.from_load > {{ matched_load() }}
        or ({{ rows }}.to_load > {{ matched_load() }} and {{ rows }}.to_load < {{ forever() }})
    )
{%- endmacro %}


{# All the rows, over all loads, of each key that has a changed row. #}
{% macro changed_keys(rows, key='item_key') -%}
    (
        select * from {{ rows }} as every_row
        where every_row.{{ key }} in (select changed.{{ key }} from {{ rows }} as changed where {{ is_changed('changed') }})
    )
{%- endmacro %}
