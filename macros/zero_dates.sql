{#
Zaui writes `0000-00-00`, with or without a time of zero, where there is no date. The loader lets no other
value start that way.
#}
{% macro unless_zero_date(text) -%}
    case when {{ text }} not like '0000-00-00%' then {{ text }} end
{%- endmacro %}
