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


{# The accounting systems that `export_settings` can name. #}
{% macro export_target_names() %}
    {{ return(['d365-finance', 'business-central', 'xero', 'quickbooks']) }}
{% endmacro %}


{# Each setting of `export_settings` but `account:`, with the SQL that makes its column from its text. #}
{% macro export_setting_columns() %}
    {{ return({
        'journal_name': '%s', 'account_format': '%s', 'date_format': '%s', 'customer_group': '%s',
        'customer_prefix': '%s', 'source_format': '%s', 'tax_rate': '%s', 'offering_tracking': '%s',
        'channel_tracking': '%s', 'voucher_lines': 'try_cast(%s as integer)', 'file_lines': 'try_cast(%s as integer)',
        'rate_per': "coalesce(%s, '100')"
    }) }}
{% endmacro %}


{#
The rows of `export_blockers` for rows of `export_settings` that nothing would read. An unknown target may have been
meant for any of the organization's `targets`, so it stops them all.
#}
{% macro unknown_settings(targets) %}

{% set is_known_target = 'settings.target in ' ~ listed(export_target_names()) %}

select
    targets.target,
    targets.organization_id,
    'export_settings' as seed,
    case when {{ is_known_target }} then 'unknown setting' else 'unknown target' end as problem,
    case when {{ is_known_target }} then settings.setting else settings.target end as found_value,
    'Correct the spelling, or delete the row.' as advice
from ({{ per_organization(ref('export_settings'), key=['target', 'setting'], values=[]) }}) as settings
inner join {{ targets }} as targets on {{ same('settings', 'targets') }}
where
    not {{ is_known_target }}
    or (
        settings.target = targets.target
        and settings.setting not in {{ listed(export_setting_columns() | list) }}
        and (settings.setting not like 'account:_%' or settings.setting like 'account: %')
    )

{% endmacro %}
