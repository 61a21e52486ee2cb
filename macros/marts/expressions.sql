{# A single-column key: its parts joined by `|`. A null ID gives the key of the "none" member. #}
{% macro make_key(parts) -%}
    concat(
        {%- for part in parts[:-1] -%}
            replace(replace(coalesce({{ part }}, ''), '%', '%25'), '|', '%7C'), '|', {% endfor -%}
        coalesce(cast({{ parts[-1] }} as string), ''))
{%- endmacro %}


{# A word from Zaui as the seeds match it: in lower case, trimmed, and `(empty)` for none. #}
{% macro seed_word(column) -%}
    coalesce(lower({{ bridgehead.trimmed(column) }}), '(empty)')
{%- endmacro %}


{# A sum of money, 0 when there is nothing to add, in a type that BI tools read exactly. #}
{% macro total(amount) -%}
    cast(coalesce(sum({{ amount }}), 0) as decimal(18, 4))
{%- endmacro %}


{% macro tally(number) -%}
    cast(coalesce(sum({{ number }}), 0) as bigint)
{%- endmacro %}


{% macro count_where(condition) -%}
    count(case when {{ condition }} then 1 end)
{%- endmacro %}


{% macro month_of(day) -%}
    cast(date_trunc('month', {{ day }}) as date)
{%- endmacro %}


{# A join condition on the organization and further columns of the same name. #}
{% macro same(left, right, columns=[]) -%}
    {%- for column in ['organization_id'] + columns -%}
        {{ ' and ' if not loop.first }}{{ left }}.{{ column }} = {{ right }}.{{ column }}
    {%- endfor -%}
{%- endmacro %}


{# A date such as 9999-12-31 is a placeholder. It is reported, and does not stretch the calendar. #}
{% macro is_plausible_date(day) -%}
    {{ day }} between date '1970-01-01' and date '2099-12-31'
{%- endmacro %}


{#
An exact amount at an exchange rate. Null where the product would not fit, rather than a failed night.
Its last two decimals are multiplied apart, since a product with all six would have room for fewer whole digits.
#}
{% macro converted(amount, rate) -%}
    {%- set rest = '(%s %% 0.0001)' % amount -%}
    case
        when abs({{ amount }}) < 10000000000 and abs({{ rate }}) < 1000000
            then cast(
                cast(cast({{ amount }} - {{ rest }} as decimal(18, 4)) * {{ rate }} as decimal(30, 12))
                + cast({{ rest }} * {{ rate }} as decimal(30, 12)) as decimal(38, 12)
            )
    end
{%- endmacro %}
