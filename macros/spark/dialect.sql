{# Spark's spelling of each macro in ../dialect.sql. #}

{% macro spark__type_instant() -%}
    timestamp
{%- endmacro %}


{% macro spark__local_date(instant, time_zone) -%}
    cast({{ bridgehead.spark_wall_clock(instant, time_zone) }} as date)
{%- endmacro %}


{% macro spark__local_time(instant, time_zone) -%}
    date_format({{ bridgehead.spark_wall_clock(instant, time_zone) }}, 'HH:mm:ss')
{%- endmacro %}


{% macro spark_wall_clock(instant, time_zone) -%}
    {%- set zones = {} -%}
    {%- for loader in bridgehead.lake().get('loaders', {}).values() %}{% do zones.update(loader.zones) %}{% endfor -%}
    from_utc_timestamp({{ instant }}, case
        {% for sent, proper in zones.items() -%}
            when {{ time_zone }} = {{ bridgehead.spark_text(sent) }} then {{ bridgehead.spark_text(proper) }}
        {% endfor -%}
        when true then {{ time_zone }}
    end)
{%- endmacro %}


{% macro spark__days_between(earlier, later) -%}
    datediff({{ later }}, {{ earlier }})
{%- endmacro %}


{# The `case` is needed because Spark's `sequence` counts down when `first` is greater than `last`. #}
{% macro spark__each_number(first, last) -%}
    explode(case when {{ first }} <= {{ last }} then sequence({{ first }}, {{ last }}) end)
{%- endmacro %}


{% macro spark__each_day(first, last) -%}
    {{ bridgehead.spark__each_number(first, last) }}
{%- endmacro %}


{% macro spark__date_label(day, part) -%}
    date_format({{ day }}, '{{ {'month': 'MMM', 'weekday': 'EEE', 'year_month': 'yyyy-MM', 'ymd': 'yyyy-MM-dd', 'dmy': 'dd/MM/yyyy', 'mdy': 'MM/dd/yyyy'}[part] }}')
{%- endmacro %}


{# These widths leave the quotient 21 places, so that rounding it again to four is exact. #}
{% macro spark__ratio(dividend, divisor) -%}
    cast(cast({{ dividend }} as decimal(24, 4)) / nullif(cast({{ divisor }} as decimal(24, 4)), 0) as decimal(18, 4))
{%- endmacro %}


{% macro spark__scaled(amount, part, whole) -%}
    {%- set money = 'cast(%s as decimal(18, 4))' -%}
    cast(({{ money % amount }} * {{ money % part }}) div ({{ money % whole }} * 0.0001) as decimal(19, 0)) * 0.0001
{%- endmacro %}


{# Long division, nine places at a time: Spark's own quotient would have too few. #}
{% macro spark__rate_ratio(dividend, divisor) -%}
    {%- set above, below = 'cast(%s as decimal(28, 18))' % dividend, 'cast(%s as decimal(28, 18))' % divisor -%}
    {%- set rest = above ~ ' % ' ~ below ~ ' * 1000000000' -%}
    (
        cast({{ above }} div {{ below }} as decimal(19, 0))
        + cast({{ rest }} div {{ below }} as decimal(10, 0)) * 0.000000001
        + cast(({{ rest }} % {{ below }} * 2000000000 div {{ below }} + 1) div 2 as decimal(10, 0)) * 0.000000000000000001
    )
{%- endmacro %}


{# A group is `$1` here, not `\1`. #}
{% macro spark__replace_all(text, pattern, replacement) -%}
    regexp_replace({{ text }}, r'(?d){{ pattern }}', '{{ replacement | replace('\\', '$') }}')
{%- endmacro %}


{# With (?d), only a line feed stops a dot, as in DuckDB. #}
{% macro spark__matches(text, pattern) -%}
    regexp_like({{ text }}, r'(?d)\A(?:{{ pattern }})\z')
{%- endmacro %}


{% macro spark__each_match(text, pattern) -%}
    explode(regexp_extract_all({{ text }}, r'(?d){{ pattern }}', 0))
{%- endmacro %}


{% macro spark__unix_seconds(instant) -%}
    (unix_millis({{ instant }}) div 1000)
{%- endmacro %}


{# Spark reads an offset only after seconds, and a time without them as null. #}
{% macro spark__as_instant(text) -%}
    cast(
        case when substring({{ text }}, 17, 1) = ':' then {{ text }} else overlay({{ text }} placing ':00' from 17 for 0) end
        as timestamp
    )
{%- endmacro %}


{# Its tables have no type for a time of day, so that stays text: HH:MM:SS. #}
{% macro spark__as_time(text) -%}
    rpad({{ text }}, 8, ':00')
{%- endmacro %}


{% macro spark__trimmed(text) -%}
    btrim({{ text }}, ' \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000')
{%- endmacro %}


{% macro spark__joined(text, separator, order) -%}
    listagg({{ text }}, '{{ separator }}') within group (order by {{ order }})
{%- endmacro %}
