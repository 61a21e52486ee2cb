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


{#
An input's model: the rows of `imported`, with the columns that the model's YAML lists. A column that has a
`data_type` there is cast to it. On DuckDB, dbt passes `string` on as `TEXT`.
#}
{% macro typed_input(sent, key=[], reversed=false) %}

select
    {%- for column in model.columns.values() %}
    {%- set name, type = adapter.quote(column.name), (column.get('data_type') or 'string') | lower %}
    {%- if type in ('string', 'text') %}
    {{ name }}
    {%- elif type == 'time' %}
    {{ bridgehead.as_time(name) }} as {{ name }}
    {%- else %}
    cast({{ name }} as {{ bridgehead.type_instant() if type == 'timestamptz' else type }}) as {{ name }}
    {%- endif %}{{ ',' if not loop.last }}
    {%- endfor %}
from ({{ bridgehead.imported(sent, key, reversed) }}) as sent

{% endmacro %}
