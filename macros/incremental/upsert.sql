{# Stable-key upsert: for each key, the whole row of the latest package, nulls included. #}
{% macro upsert(staged, key) %}

{{- config(incremental_strategy='replace_by_key', unique_key=key) -}}

{{ bridgehead.latest_rows(staged, key) }}

{% endmacro %}


{#
Whether the package log shows at most one unapplied package for each organization, with no repeated or quarantined
rows. A bootstrap and a usual night are like that, and their rows need no ranking or joining.
#}
{% macro is_one_clean_package_each() %}
    {% set files, known = source('ops', 'package_files'), bridgehead.remembered('clean') %}
    {% if not execute or model.resource_type != 'model' %}
        {{ return(false) }}
    {% endif %}
    {% set applied = bridgehead.applied_load() %}
    {% if applied not in known %}
        {% set query %}
            select organization_id from {{ files }}
            where load_id > {{ applied }}
            group by organization_id
            having count(distinct load_id) > 1 or sum(repeated_count + quarantined_count) > 0
        {% endset %}
        {% do known.update({applied: run_query(query) | length == 0}) %}
    {% endif %}
    {{ return(known[applied]) }}
{% endmacro %}


{% macro latest_rows(staged, key) %}

{% if bridgehead.is_one_clean_package_each() %}
    {{ return(bridgehead.unapplied(staged)) }}
{% endif %}

with unapplied as (

    select * from {{ staged }}
    where _load_id > {{ bridgehead.applied_load() }}

),

-- Ranking the keys alone is far cheaper than ranking whole rows.
ranked as (

    select
        _load_id,
        _row,
        row_number() over (partition by {{ key | join(', ') }} order by _load_id desc, _row) as recency
    from {{ staged }}
    where _load_id > {{ bridgehead.applied_load() }}

)

select * from unapplied
where not exists (
    select 1 from ranked
    where ranked.recency > 1 and ranked._load_id = unapplied._load_id and ranked._row = unapplied._row
)

{% endmacro %}
