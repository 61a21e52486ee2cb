{# An amount in whole minor units of its currency (ISO 4217), as a ledger takes it. #}
{% macro in_minor_units(amount, currency) -%}
    case {{ minor_units(currency) }}
        {#- Each branch is cast: DuckDB would give wide decimals of different scales the smallest. #}
        {% for places in [0, 2, 3] -%}
            when {{ places }} then cast(round({{ amount }}, {{ places }}) as decimal(18, 4))
        {% endfor -%}
    end
{%- endmacro %}


{# The balance at the end of each month, from that month's movement. #}
{% macro running(amount, within=[]) -%}
    cast(
        sum({{ amount }}) over (
            partition by {{ (['organization_id', 'currency_code'] + within) | join(', ') }} order by posting_month
        ) as decimal(18, 4)
    )
{%- endmacro %}


{# The month in which the fiscal year starts, from 1 to 12. #}
{% macro fiscal_year_start_month() %}
    {% set first_month = var('fiscal_year_start_month', 1) | int %}
    {% if first_month not in range(1, 13) %}
        {{ exceptions.raise_compiler_error('fiscal_year_start_month must be a number from 1 to 12.') }}
    {% endif %}
    {{ return(first_month) }}
{% endmacro %}


{# The first day of the fiscal year that a day is in. #}
{% macro fiscal_year_start(day) -%}
    {%- set first_month = fiscal_year_start_month() -%}
    make_date(year({{ day }}) - case when month({{ day }}) < {{ first_month }} then 1 else 0 end, {{ first_month }}, 1)
{%- endmacro %}


{# Each tax's rate on each `as_of_date` of `days`. Zaui names no jurisdiction, so it is null where their rates differ. #}
{% macro tax_rates(days) %}
    {% set rules %}(select *, {{ seed_word('tax_name') }} as tax_word from {{ ref('input_tax_rules') }}){% endset %}
    select
        organization_id,
        tax_word,
        as_of_date,
        case when min(rate_percent) = max(rate_percent) then min(rate_percent) end as rate_percent
    from ({{ in_force(rules, ['tax_word', 'jurisdiction'], days) }}) as held
    group by organization_id, tax_word, as_of_date
{% endmacro %}
