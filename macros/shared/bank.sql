{# Two files name the same bank account if the names differ only in case, spaces and punctuation. #}
{% macro bank_account(account_id) -%}
    {{ bare(account_id) }}
{%- endmacro %}
