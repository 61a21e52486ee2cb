{#
For each row of `wanted` (organization_id, `kind`, detail), the seed row that matches best. The organization's own
rows win over the defaults. Among those, an exact detail wins, then its type (the part before a colon), then `*`.
#}
{% macro best_match(wanted, seed, kind, detail, values) %}

select organization_id, {{ kind }}, detail, {{ values | join(', ') }}
from (
    select
        wanted.organization_id,
        wanted.{{ kind }},
        wanted.detail,
        {% for column in values -%} {{ trimmed('seed.' ~ column) }} as {{ column }}, {% endfor %}
        row_number() over (
            partition by wanted.organization_id, wanted.{{ kind }}, wanted.detail
            order by seed.organization_id nulls last, {{ trimmed('seed.' ~ detail) }} = '*', length(seed.{{ detail }}) desc
        ) as precedence
    from ({{ wanted }}) as wanted
    inner join {{ seed }} as seed
        on
            wanted.{{ kind }} = lower({{ trimmed('seed.' ~ kind) }})
            and wanted.organization_id = coalesce({{ trimmed('seed.organization_id') }}, wanted.organization_id)
            and lower({{ trimmed('seed.' ~ detail) }}) in (
                lower({{ trimmed('wanted.detail') }}), split_part(lower(wanted.detail), ':', 1), '*'
            )
) as ranked
where precedence = 1

{% endmacro %}


{# The rows of the `accounts` seed that each organization can use. Its own rows override the defaults. #}
{% macro seeded_accounts() %}
    {% set roles %}
        select distinct
            organizations.organization_id, lower({{ trimmed('seed.account_role') }}) as account_role, seed.detail
        from {{ ref('organizations') }} as organizations
        cross join {{ ref('accounts') }} as seed
    {% endset %}
    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code', 'account_name']) }}
{% endmacro %}
