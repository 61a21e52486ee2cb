{#
On Spark, Bridgehead's models use materializations of their own names, so that users' models are left
to dbt-spark. `stored_models` says which models are stored, and only incremental ones keep their rows.
#}
{% materialization bridgehead_view, adapter='spark' %}
    {{ return(bridgehead.build_on_spark()) }}
{% endmaterialization %}


{% materialization bridgehead_table, adapter='spark' %}
    {{ return(bridgehead.build_on_spark()) }}
{% endmaterialization %}


{% materialization bridgehead_incremental, adapter='spark' %}
    {{ return(bridgehead.build_on_spark()) }}
{% endmaterialization %}


{# The name of the `table` or `incremental` materialization on this target, for a model's `config`. #}
{% macro for_target(kind) %}
    {{ return('bridgehead_' ~ kind if target.type == 'spark' else kind) }}
{% endmacro %}


{% macro build_on_spark() %}
    {% set relation = this.incorporate(type='view') %}
    {{ run_hooks(pre_hooks) }}
    {% if model.unique_id in bridgehead.stored_models() %}
        {% do bridgehead.store_model() %}
    {% else %}
        {% do bridgehead.replace_spark_view(this.schema, this.identifier, compiled_code) %}
    {% endif %}
    {% do store_raw_result('main', message='OK', code='OK', rows_affected=0) %}
    {% do apply_grants(relation, config.get('grants'), should_revoke=false) %}
    {{ run_hooks(post_hooks) }}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{% macro store_model() %}
    {% set columns = bridgehead.spark_types(compiled_code) %}
    {% if model.config.contract.enforced %}
        {% set columns = bridgehead.contracted(columns) %}
    {% endif %}
    {% set query = compiled_code %}
    {% if bridgehead.applied_load() %}
        {% set strategy = adapter.get_incremental_strategy_macro(context, config.get('incremental_strategy')) %}
        {% set query = strategy({
            'target_relation': this,
            'temp_relation': '(\n' ~ compiled_code ~ '\n)',
            'unique_key': config.get('unique_key'),
            'dest_columns': columns
        }) %}
    {% endif %}
    {% set upstream = bridgehead.progress().upstream %}
    {% set load_id = [bridgehead.lake().load_id, upstream.load_id] | min if bridgehead.sees_every_row() else 0 %}
    {% do write(query) %}
    {% do bridgehead.store(this.schema, this.identifier, query, columns, load_id ~ '/' ~ upstream.fingerprint) %}
    {% do bridgehead.progress_marks().update({
        this.identifier: {'load_id': load_id, 'fingerprint': upstream.fingerprint, 'audited_load_id': 0}
    }) %}
{% endmacro %}


{#
Checks the columns against the contract, and returns its types. Spark widens decimals in its own way, so types are
not compared here: the insert refuses a value that does not fit.
#}
{% macro contracted(found) %}
    {% set declared, spellings = {}, {'timestamptz': 'timestamp', 'time': 'string'} %}
    {% for column in model.columns.values() %}
        {% do declared.update({column['name']: spellings.get(column['data_type'], column['data_type'])}) %}
    {% endfor %}
    {% if found | sort != declared | sort or found.values() | select('in', ['double', 'float']) | list %}
        {% do exceptions.raise_compiler_error('The columns break the contract: ' ~ found) %}
    {% endif %}
    {{ return(declared) }}
{% endmacro %}


{#
The models that Spark stores as tables. That includes most views, because Spark copies a view's plan into each query
that reads it, and the driver soon runs out of memory.
#}
{% macro stored_models() %}
    {% set known = bridgehead.remembered('stored models') %}
    {% if not known %}
        {% set found = {} %}
        {% for node in graph.nodes.values() if node.resource_type == 'model' and node.package_name == 'bridgehead' %}
            {% if node.fqn[1] not in ('staging', 'inputs') and not node.config.meta.get('stays_a_view') %}
                {% do found.update({node.unique_id: node}) %}
            {% endif %}
        {% endfor %}
        {% do known.update(found) %}
    {% endif %}
    {{ return(known) }}
{% endmacro %}
