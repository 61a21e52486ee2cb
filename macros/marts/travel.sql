{# The `travel_statuses` seed, with one row per organization, kind of record and status. #}
{% macro resolved_travel_statuses() -%}
    {{ per_organization(ref('travel_statuses'), key=['applies_to', 'status'], values=['meaning']) }}
{%- endmacro %}


{% macro has_travel_documents() -%}
    {{ has_imported(['travel-documents']) }}
{%- endmacro %}
