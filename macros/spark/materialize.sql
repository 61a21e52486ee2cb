{# Builds one of our models. Returns nothing for anyone else's, which is then dbt's to build. #}
{% macro materialize_on_spark() %}
    {% if model.package_name != 'bridgehead' %}
        {{ return(none) }}
    {% endif %}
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
            'dest_columns': columns,
            'deleted': []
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


{# The declared types. Spark widens decimals in its own way, and the insert refuses what does not fit. #}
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


{# Spark copies a view's plan into each place that reads it, which soon outgrows the driver. #}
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


{# No build records what it has tested, so tests always look at everything. #}
{% macro spark__progress_marks() %}
    {% set known = bridgehead.remembered('marks') %}
    {% if not known %}
        {% set marks = {} %}
        {% for node in bridgehead.stored_models().values() %}
            {% set view = adapter.get_relation(none, node.schema, node.alias) %}
            {% set mark = modules.re.search('bridgehead.mark=(\\d+)/(\\w+)', view and view.information or '') %}
            {% if mark %}
                {% do marks.update({node.alias: {'load_id': mark[1] | int, 'fingerprint': mark[2], 'audited_load_id': 0}}) %}
            {% endif %}
        {% endfor %}
        {% do known.setdefault('marks', marks) %}
    {% endif %}
    {{ return(known.marks) }}
{% endmacro %}


{% macro spark__is_continued() %}
    {{ return(model.config.materialized == 'incremental' and not should_full_refresh()) }}
{% endmacro %}


{# Another lake has other loads. And a model with customers' details starts over when any are blanked. #}
{% macro spark__upstream_on_engine() %}
    {% set lake = bridgehead.lake() %}
    {% set parts = [lake.get('lake_id', '')] %}
    {% for column in model.columns.values() if 'customer_id' in model.columns and 'personal' in column.tags + column.config.tags %}
        {% do parts.extend(lake.get('loaders', {}).values() | map(attribute='blanked') | select) %}
        {% break %}
    {% endfor %}
    {{ return({'parts': parts, 'marked': bridgehead.stored_models()}) }}
{% endmacro %}


{# A strategy becomes one query: the stored rows that no delete takes, and the new ones. #}
{% macro spark__delete_rows(arguments, condition) %}
    {% do arguments.deleted.append(condition or 'true') %}
{% endmacro %}


{% macro spark__insert_new_rows(arguments) %}
    {% set columns = get_quoted_csv(arguments.dest_columns) %}
    select {{ columns }} from {{ arguments.target_relation }} as stored
    where {% for condition in arguments.deleted %}not ({{ condition }}) and {% endfor %}true
    union all
    select {{ columns }} from {{ arguments.temp_relation }} as added
{% endmacro %}
