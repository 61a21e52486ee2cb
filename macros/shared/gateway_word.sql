{# Gateways write one word with spaces, dashes or underscores, depending on the report. #}
{% macro gateway_word(written) -%}
    translate(lower({{ written }}), ' -', '__')
{%- endmacro %}
