{#
The accepted rows of an input's committed runs, as text, with their organization and load.

With a `key`, only the latest row of each key is kept. With `reversed`, the rows of reversed runs are
included, and `_reversed_load_id` is the load that reversed them. The loader's checks use this macro too.
#}
{% macro imported(sent, key=[], reversed=false) %}

select * from (
    select
        sent.*,
        runs.organization_id,
        runs.load_id as _load_id,
        runs.reversed_load_id as _reversed_load_id,
        {% if key -%}
            row_number() over (
                partition by runs.organization_id, sent.{{ key | join(', sent.') }}
                order by runs.load_id desc, sent._row
            )
        {%- else %} 1 {%- endif %} as _recency
    from {{ sent }} as sent
    inner join {{ ref('stg_import_runs') }} as runs on sent._run_id = runs.run_id
    where sent._is_accepted {% if not reversed %}and runs.reversed_load_id is null{% endif %}
) as ranked
where _recency = 1

{% endmacro %}
