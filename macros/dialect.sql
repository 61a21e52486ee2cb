{# Everything that SQL engines spell differently. Spark's spellings are in spark/dialect.sql. #}

{% macro type_instant() -%}
    {{ return(adapter.dispatch('type_instant', 'bridgehead')()) }}
{%- endmacro %}

{% macro duckdb__type_instant() -%}
    timestamptz
{%- endmacro %}


{# The day on which an instant falls in a time zone, whatever the session's own zone is. #}
{% macro local_date(instant, time_zone) -%}
    {{ return(adapter.dispatch('local_date', 'bridgehead')(instant, time_zone)) }}
{%- endmacro %}

{% macro duckdb__local_date(instant, time_zone) -%}
    cast(timezone({{ time_zone }}, {{ instant }}) as date)
{%- endmacro %}


{# What a clock in that time zone shows at the instant, in whole seconds. #}
{% macro local_time(instant, time_zone) -%}
    {{ return(adapter.dispatch('local_time', 'bridgehead')(instant, time_zone)) }}
{%- endmacro %}

{% macro duckdb__local_time(instant, time_zone) -%}
    cast(date_trunc('second', timezone({{ time_zone }}, {{ instant }})) as time)
{%- endmacro %}


{% macro days_between(earlier, later) -%}
    {{ return(adapter.dispatch('days_between', 'bridgehead')(earlier, later)) }}
{%- endmacro %}

{% macro duckdb__days_between(earlier, later) -%}
    cast({{ later }} - {{ earlier }} as integer)
{%- endmacro %}


{# A select-list item that makes one row of each day from `first` to `last`. #}
{% macro each_day(first, last) -%}
    {{ return(adapter.dispatch('each_day', 'bridgehead')(first, last)) }}
{%- endmacro %}

{% macro duckdb__each_day(first, last) -%}
    cast(unnest(generate_series({{ first }}, {{ last }}, interval 1 day)) as date)
{%- endmacro %}


{% macro date_label(day, part) -%}
    {{ return(adapter.dispatch('date_label', 'bridgehead')(day, part)) }}
{%- endmacro %}

{% macro duckdb__date_label(day, part) -%}
    strftime({{ day }}, '{{ {'month': '%b', 'weekday': '%a', 'year_month': '%Y-%m', 'ymd': '%Y-%m-%d', 'dmy': '%d/%m/%Y', 'mdy': '%m/%d/%Y'}[part] }}')
{%- endmacro %}


{# A quotient to four places, half away from zero. Null when the divisor is zero. #}
{% macro ratio(dividend, divisor) -%}
    {{ return(adapter.dispatch('ratio', 'bridgehead')(dividend, divisor)) }}
{%- endmacro %}

{# DuckDB divides decimals as floats, so this divides whole numbers, to a fifth place for rounding. #}
{% macro duckdb__ratio(dividend, divisor) -%}
    cast(
        cast(
            cast(cast({{ dividend }} as decimal(38, 4)) * 1000000000 as hugeint)
            // nullif(cast(cast({{ divisor }} as decimal(38, 4)) * 10000 as hugeint), 0)
            as decimal(38, 0)
        ) * 0.00001 as decimal(18, 4)
    )
{%- endmacro %}


{# `amount` times `part` over `whole`, cut toward zero after four places, so that rounding it to fewer is exact. #}
{% macro scaled(amount, part, whole) -%}
    {{ return(adapter.dispatch('scaled', 'bridgehead')(amount, part, whole)) }}
{%- endmacro %}

{% macro duckdb__scaled(amount, part, whole) -%}
    {%- set units = 'cast(cast(%s as decimal(38, 4)) * 10000 as hugeint)' -%}
    cast({{ units % amount }} * {{ units % part }} // {{ units % whole }} as decimal(19, 0)) * 0.0001
{%- endmacro %}


{% macro replace_all(text, pattern, replacement) -%}
    {{ return(adapter.dispatch('replace_all', 'bridgehead')(text, pattern, replacement)) }}
{%- endmacro %}

{% macro duckdb__replace_all(text, pattern, replacement) -%}
    regexp_replace({{ text }}, '{{ pattern }}', '{{ replacement }}', 'g')
{%- endmacro %}


{% macro matches(text, pattern) -%}
    {{ return(adapter.dispatch('matches', 'bridgehead')(text, pattern)) }}
{%- endmacro %}

{% macro duckdb__matches(text, pattern) -%}
    regexp_full_match({{ text }}, '{{ pattern }}')
{%- endmacro %}


{# Select-list items that make a row of each whole number, and of each match of a pattern. #}
{% macro each_number(first, last) -%}
    {{ return(adapter.dispatch('each_number', 'bridgehead')(first, last)) }}
{%- endmacro %}

{% macro duckdb__each_number(first, last) -%}
    unnest(generate_series({{ first }}, {{ last }}))
{%- endmacro %}


{% macro each_match(text, pattern) -%}
    {{ return(adapter.dispatch('each_match', 'bridgehead')(text, pattern)) }}
{%- endmacro %}

{% macro duckdb__each_match(text, pattern) -%}
    unnest(regexp_extract_all({{ text }}, '{{ pattern }}'))
{%- endmacro %}


{% macro unix_seconds(instant) -%}
    {{ return(adapter.dispatch('unix_seconds', 'bridgehead')(instant)) }}
{%- endmacro %}

{% macro duckdb__unix_seconds(instant) -%}
    epoch_ms({{ instant }}) // 1000
{%- endmacro %}


{# A quotient of two exchange rates, each from a billionth to a billion, rounded to 18 places. #}
{% macro rate_ratio(dividend, divisor) -%}
    {{ return(adapter.dispatch('rate_ratio', 'bridgehead')(dividend, divisor)) }}
{%- endmacro %}

{# Long division of whole numbers, nine places at a time, because more would overflow. #}
{% macro duckdb__rate_ratio(dividend, divisor) -%}
    {%- set whole = "cast(replace(cast(cast(%s as decimal(38, 18)) as string), '.', '') as hugeint)" -%}
    {%- set above, below = whole % dividend ~ ' * 1000000000', whole % divisor -%}
    cast(
        {{ above }} // {{ below }} * 1000000000 + ({{ above }} % {{ below }} * 2000000000 // {{ below }} + 1) // 2
        as decimal(38, 0)
    ) * 0.000000000000000001
{%- endmacro %}


{% macro without_accents(text) -%}
    {{ return(adapter.dispatch('without_accents', 'bridgehead')(text)) }}
{%- endmacro %}

{% macro duckdb__without_accents(text) -%}
    strip_accents({{ text }})
{%- endmacro %}


{% macro as_instant(text) -%}
    {{ return(adapter.dispatch('as_instant', 'bridgehead')(text)) }}
{%- endmacro %}

{% macro duckdb__as_instant(text) -%}
    cast({{ text }} as timestamptz)
{%- endmacro %}


{% macro as_time(text) -%}
    {{ return(adapter.dispatch('as_time', 'bridgehead')(text)) }}
{%- endmacro %}

{% macro duckdb__as_time(text) -%}
    cast({{ text }} as time)
{%- endmacro %}


{# The text without leading or trailing spaces of any kind, including the no-break space. #}
{% macro trimmed(text) -%}
    {{ return(adapter.dispatch('trimmed', 'bridgehead')(text)) }}
{%- endmacro %}

{% macro duckdb__trimmed(text) -%}
    trim({{ text }})
{%- endmacro %}


{# An aggregate that joins the non-null values in order. dbt's own `listagg` loses the order on Spark. #}
{% macro joined(text, separator, order) -%}
    {{ return(adapter.dispatch('joined', 'bridgehead')(text, separator, order)) }}
{%- endmacro %}

{% macro duckdb__joined(text, separator, order) -%}
    string_agg({{ text }}, '{{ separator }}' order by {{ order }})
{%- endmacro %}
