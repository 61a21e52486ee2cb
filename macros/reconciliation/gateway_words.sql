{# A join that gives each row of `rows` the meaning of its `word` in `word_list`, as `alias.meaning`. #}
{% macro join_gateway_words(alias, rows, word_list, word) -%}
    left join {{ ref('int_gateway_words') }} as {{ alias }}
        on
            {{ rows }}.organization_id = {{ alias }}.organization_id
            and {{ alias }}.word_list = {{ word_list }}
            and {{ alias }}.word = {{ gateway_word(word) }}
{%- endmacro %}
