{#
Keep these macros while project folders of release 0.2.0 must open. That release put two files into them that call
these macros, and an upgrade removes those files only if they are unedited. Without the macros, an edited copy would
fail the build. With them, it falls back to dbt's own materialization, since they return none.
#}

{% macro materialize(kind) %}
    {{ return(bridgehead.warn_of_withdrawn('overrides.sql')) }}
{% endmacro %}


{% macro materialize_on_spark() %}
    {{ return(bridgehead.warn_of_withdrawn('spark_overrides.sql')) }}
{% endmacro %}


{% macro warn_of_withdrawn(file) %}
    {% if bridgehead.remembered('withdrawn').setdefault(file, model.unique_id) == model.unique_id %}
        {% do exceptions.warn(
            'Bridgehead no longer needs macros/materializations/' ~ file ~ ', and Python models cannot '
            ~ 'be built while it is there. Move your own changes out of it, then delete it.'
        ) %}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
