{# How values are spelled in a file that another system imports. #}

{% macro amount_text(amount, currency) -%}
    case {{ minor_units(currency) }}
        {% for places in [0, 2, 3] -%}
            when {{ places }} then cast(cast({{ amount }} as decimal(18, {{ places }})) as string)
        {% endfor -%}
    end
{%- endmacro %}


{% macro rate_text(rate) -%}
    {{ replace_all('cast(cast(' ~ rate ~ ' as decimal(24, 12)) as string)', '[.]?0+$', '') }}
{%- endmacro %}


{# A line's text starts with its voucher, because some systems number vouchers anew when they post them. #}
{% macro line_text(lines, length) -%}
    rtrim(left(concat({{ lines }}.voucher, ' ', {{ lines }}.description), {{ length }}))
{%- endmacro %}


{# Whether a spreadsheet that opens the file would run this text as a formula. #}
{% macro starts_a_formula(text) -%}
    {{ matches('left(' ~ text ~ ', 1)', '[=+@\\t\\r-]') }}
{%- endmacro %}


{% macro date_text(day, date_format) -%}
    case {{ date_format }}
        {% for name in ['dmy', 'mdy'] -%} when '{{ name }}' then {{ date_label(day, name) }} {% endfor %}
        else {{ date_label(day, 'ymd') }}
    end
{%- endmacro %}


{#
Free text on one line, cut to a field's length, without a leading character that a spreadsheet would read as a
formula. The targets count UTF-16 units, so a character that needs two, such as an emoji, is left out.
`also` adds characters to leave out.
#}
{% macro field_text(text, length, also='') -%}
    {% set spaced = replace_all(text, '[\\s\\x00-\\x1f\\x7f-\\x9f\\x{2028}\\x{2029}\\x{10000}-\\x{10ffff}' ~ also ~ ']+', ' ') %}
    nullif({{ trimmed('left(' ~ replace_all(spaced, '^[ =+@-]+', '') ~ ', ' ~ length ~ ')') }}, '')
{%- endmacro %}


{# An email address that is malformed or too long is left out, because a shortened one could be someone else's. #}
{% macro email_text(email, length) -%}
    case
        when {{ matches(trimmed(email), '\\w[\\w.%+\\x27-]*@[\\w-]+(\\.[\\w-]+)+') }} and length({{ trimmed(email) }}) <= {{ length }}
            then {{ trimmed(email) }}
    end
{%- endmacro %}


{#
The number up to its first letter, since Business Central refuses an extension spelled out.
A number that is too long is left out, because a shortened one could be someone else's.
#}
{% macro phone_text(phone, length) -%}
    {% set number = "regexp_extract(" ~ trimmed(phone) ~ ", '^[+]?[0-9 ()./-]*[0-9][)]?', 0)" -%}
    case when length({{ number }}) between 1 and {{ length }} then {{ number }} end
{%- endmacro %}


{# A customer's number in a ledger: the prefix and Zaui's ID or, where that would not fit, its hash. #}
{% macro customer_number(prefix, customer_id) -%}
    upper(concat({{ prefix }}, case
        when {{ matches(customer_id, '[0-9A-Z]+') }} and length(concat({{ prefix }}, {{ customer_id }})) <= 20
            then {{ customer_id }}
        else concat('-', left(md5({{ customer_id }}), 15))
    end))
{%- endmacro %}


{# A placeholder name for a customer who is redacted or erased, since the accounting systems require a name. #}
{% macro stand_in_name(customer_id, length, also='') -%}
    {{ field_text("concat('Customer ', " ~ customer_id ~ ')', length, also) }}
{%- endmacro %}
