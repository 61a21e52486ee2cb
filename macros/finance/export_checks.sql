{#
The rows of `export_blockers` for the `checks` that rows of `relation` fail. Each check says when it blocks, and gives
the seed to edit, the problem, the value to show and, perhaps, advice. The last two are SQL.

The relation is read only once. If it were read again, DuckDB would compute it for every target and organization.
#}
{% macro failing(relation, checks) %}

select
    target,
    organization_id,
    {% for name in ['seed', 'problem', 'found_value', 'advice'] %}
        {%- set place = loop.index %}
        cast(case numbers.check_number
            {% for check in checks -%}
                {% set value = check[place] if check | length > place -%}
                when {{ loop.index }} then {{ 'null' if not value else "'%s'" % value if place < 3 else value }}
            {% endfor -%}
        end as string) as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
from {{ relation }}
cross join (select {{ each_number(1, checks | length) }} as check_number) as numbers
where case numbers.check_number
    {% for check in checks -%}
        when {{ loop.index }} then {{ check[0] }}
    {% endfor -%}
end

{% endmacro %}


{# The seed that gives a meaning to the words that an `unmapped` check of `data_quality` finds. #}
{% macro seed_that_maps(check_name) -%}
    case {{ check_name }}
        when 'ledger_entry' then 'ledger_entries'
        when 'payment_method' then 'payment_methods'
        else 'statuses'
    end
{%- endmacro %}
