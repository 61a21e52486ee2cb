{#
Each macro in this folder is also a SQL function in the loader's checks: see loader/base/dbt_sql.py.
So it must produce one SQL expression, and every argument must be a SQL expression with no default.
#}

{# The day of a line: the organization's local day if the line has an instant, or else the day that its file gives. #}
{% macro business_day(instant, stated_day, time_zone) -%}
    coalesce({{ local_date(instant, time_zone) }}, {{ stated_day }})
{%- endmacro %}


{# Zaui may send an organization without a time zone. #}
{% macro time_zone_or_utc(time_zone) -%}
    coalesce({{ time_zone }}, 'UTC')
{%- endmacro %}
