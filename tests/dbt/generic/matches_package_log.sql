{# Fails for each load whose row count in a raw table differs from the count in the package log. #}
{% test matches_package_log(model) %}

with sides as (

    select _load_id as load_id, count(*) as row_count from {{ model }} group by _load_id
    union all
    select load_id, -source_count as row_count
    from {{ source('ops', 'package_files') }}
    where dataset = '{{ model.identifier }}'

)

select load_id, sum(row_count) as surplus_rows
from sides
group by load_id
having sum(row_count) != 0

{% endtest %}
