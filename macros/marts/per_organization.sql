{#
A seed's rows for each organization. Its own row for a key wins over the row that names no organization.
Letter case and outer spaces do not count, so words come out in lower case unless `keep_case`.
#}
{% macro per_organization(seed, key, values, keep_case=false) %}

with ranked as (

    select
        organizations.organization_id,
        {% for column in key -%}
            lower({{ trimmed('seed.' ~ column) }}) as {{ column }},
        {% endfor -%}
        {% for column in values -%}
            {{ ('%s' if keep_case else 'lower(%s)') % trimmed('seed.' ~ column) }} as {{ column }},
        {% endfor -%}
        row_number() over (
            partition by
                organizations.organization_id
                {%- for column in key %}, lower({{ trimmed('seed.' ~ column) }}){% endfor %}
            order by seed.organization_id nulls last
        ) as precedence
    from {{ ref('organizations') }} as organizations
    inner join {{ seed }} as seed
        on organizations.organization_id = coalesce({{ trimmed('seed.organization_id') }}, organizations.organization_id)
    -- Spreadsheets leave rows of bare commas.
    where coalesce(seed.{{ key | join(', seed.') }}) is not null

)

select organization_id, {{ (key + values) | join(', ') }}
from ranked
where precedence = 1

{% endmacro %}
