{#
Called first in an `append_loads` model that holds home amounts. Rates often arrive after the lines that need them, so
the model goes back to the first load that a new rate may affect, and applies the loads from there again. It writes no SQL.
#}
{% macro rewind_for_changed_rates() -%}
    {%- set changes, applied = ref('int_rate_changes'), bridgehead.applied_load() -%}
    {%- if bridgehead.has_unapplied_import(['fx-rates']) and applied -%}
        {%- set query = 'select min(first_affected_load_id) from ' ~ changes ~ ' where load_id > ' ~ applied -%}
        {%- set first, mark = run_query(query)[0][0], bridgehead.progress().stored -%}
        {%- if first is not none and first <= applied -%}
            {#- The new generation tells publishing that stored rows have changed. -#}
            {%- do mark.update(load_id=first | int - 1, audited_load_id=[mark.audited_load_id, first | int - 1] | min, generation=invocation_id) -%}
        {%- endif -%}
    {%- endif -%}
{%- endmacro %}
