{#
What an air document is, by its transaction code. This is an aggregate over the `document` rows of the
`travel_statuses` seed. A row for the whole code wins over a row for its first three letters.
#}
{% macro kind_of_code(code, listed_code, meaning) -%}
    coalesce(
        max(case when {{ listed_code }} = lower({{ code }}) then {{ meaning }} end),
        max(case when length({{ code }}) = 4 and {{ listed_code }} = lower(left({{ code }}, 3)) then {{ meaning }} end),
        'other'
    )
{%- endmacro %}


{# Memos post to the journal. Other documents are only compared with their tickets and bookings. #}
{% macro is_memo_kind(kind) -%}
    {{ kind }} in ('debit memo', 'credit memo')
{%- endmacro %}
