{#
Reversing an import can bring back any earlier row. So when an input changes, a mart replaces every row that the
input could affect, and gives those rows that load's ID. On other nights it does not read the input.
#}

{# The last load that imported or reversed one of these inputs. 0 if there is none. #}
{% macro last_import(kinds) %}
    {% set runs, loads = source('ops', 'import_runs'), bridgehead.remembered('imports') %}
    {% if execute and model.resource_type != 'unit_test' and not loads %}
        {% set query = 'select kind, coalesce(max(load_id), 0) from ' ~ runs ~ ' group by kind' %}
        {% do loads.update(dict(run_query(query) | map('list') | list + [['', 0]])) %}
    {% endif %}
    {% set found = [0] %}
    {% for kind in kinds %}{% do found.append(loads.get(kind, 0) | int) %}{% endfor %}
    {% do bridgehead.remembered('found an import').update({model.unique_id: true}) if found | max %}
    {{ return(found | max) }}
{% endmacro %}


{# Whether any of these inputs was ever imported, as a SQL literal. `false` lets the engine skip the query. #}
{% macro has_imported(kinds) -%}
    {{ (bridgehead.last_import(kinds) > 0) | lower }}
{%- endmacro %}


{% macro has_unapplied_import(kinds) %}
    {{ return(bridgehead.last_import(kinds) > bridgehead.applied_load()) }}
{% endmacro %}


{# Every historical booking if that input has changed, in place of the stored ones. Otherwise no rows. #}
{% macro unapplied_historical_bookings() -%}
    {%- set load_id = bridgehead.last_import(['historical-bookings']) -%}
    {%- set is_changed = load_id > bridgehead.applied_load() -%}
    {%- do bridgehead.replace_rows_where('stored.is_historical') if is_changed -%}
    select *, {{ load_id }} as _load_id from {{ ref('int_historical_bookings') }}
    where {{ 'true' if is_changed else 'false' }}
{%- endmacro %}
