{#
Release 0.2.0 put two files into users' projects that call these macros. An upgrade removes the files
unless they were edited. An edited copy falls back to dbt's own materialization when they return none.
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
