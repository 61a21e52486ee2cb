{# Fails for each key that is null or repeated. A nightly build checks only the keys that have new rows. #}
{% test one_row_per(model, key) %}

{% set audited = bridgehead.audited_load(model) %}

select {{ key | join(', ') }}, count(*) as copies
from (
    select {{ key | join(', ') }} from {{ model }} where {{ '_load_id > %d' % audited if audited else 'true' }}
    {% if audited %}
        union all
        select {{ key | join(', ') }} from {{ model }} as older
        where _load_id <= {{ audited }} and exists (
            select 1 from {{ model }} as newer
            where newer._load_id > {{ audited }} {% for column in key %} and newer.{{ column }} = older.{{ column }} {% endfor %}
        )
    {% endif %}
) as keys
group by {{ key | join(', ') }}
having count(*) > 1 {% for column in key %} or {{ column }} is null {% endfor %}

{% endtest %}
