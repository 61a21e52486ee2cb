{#
The materialization of a matching step that needs no table of its own. DuckDB runs it as a CTE of the model that
reads it. Spark stores it, because Spark copies a CTE's plan into every place that reads it.
#}
{% macro ephemeral_on_duckdb() %}
    {{ return('bridgehead_view' if target.type == 'spark' else 'ephemeral') }}
{% endmacro %}


{# The line and the record of each match as separate rows, which is what `unless_taken` expects. #}
{% macro matched_items(matches) -%}
    select case when sides.is_line then line_key else record_key end as item_key, from_load, to_load
    from {{ matches }} as matches
    {{ both_sides('is_line', 'true', 'false') }}
{%- endmacro %}


{# The amount of an item in a currency, which may be its own or the one that it was paid in. Null in any other. #}
{% macro amount_in(item, currency) -%}
    case {{ currency }}
        when {{ item }}.currency_code then {{ item }}.amount
        when {{ item }}.paid_currency_code then {{ item }}.paid_amount
    end
{%- endmacro %}


{# Each item with `either_currency_code` and `either_amount`: once as it was paid and, if converted, once as booked. #}
{% macro in_either_currency(items) -%}
    select
        items.*,
        case when sides.is_paid then items.paid_currency_code else items.currency_code end as either_currency_code,
        case when sides.is_paid then items.paid_amount else items.amount end as either_amount
    from {{ items }} as items
    {{ both_sides('is_paid', 'true', 'false') }}
    where sides.is_paid or items.currency_code != items.paid_currency_code
{%- endmacro %}


{# A day as a whole number, which is what `candidates_of` takes as a `period`. #}
{% macro day_number(day) -%}
    {{ days_between("date '1970-01-01'", day) }}
{%- endmacro %}


{# Reduces a reference to its letters and digits, in upper case, so that two spellings compare equal. #}
{% macro bare(text) -%}
    {{ replace_all('upper(' ~ text ~ ')', '[^A-Z0-9]', '') }}
{%- endmacro %}


{# The key of a line or record. It is readable text, because people copy it into their decisions. #}
{% macro item_key(organization, type, parts) -%}
    {{ make_key([organization, "'" ~ type ~ "'"] + parts) }}
{%- endmacro %}


{# The key of a ticket or refund in a BSP or ARC billing. #}
{% macro document_key() -%}
    {{ item_key('organization_id', 'document', ['document_number', 'transaction_code', 'issue_date']) }}
{%- endmacro %}


{# The key of an airline's memo, which is the same in a billing and in a list of memos. #}
{% macro memo_key(number) -%}
    {{ item_key('organization_id', 'memo', [bare(number)]) }}
{%- endmacro %}


{# The words of a text in lower case, each with one space before and after it, so that `contains` finds whole words. #}
{% macro spaced_words(text) -%}
    concat(' ', trim({{ replace_all('lower(' ~ text ~ ')', '[^\\p{L}\\p{M}0-9]+', ' ') }}), ' ')
{%- endmacro %}


{# The key of the day's takings that a payment belongs to. #}
{% macro takings_key(method) -%}
    {{ item_key('organization_id', 'takings', [method, 'paid_currency_code', 'item_date']) }}
{%- endmacro %}
