{#
A statement costs dbt more than it costs DuckDB, and a rename or a column lookup costs several. DuckDB
replaces a relation within a transaction, so the usual case needs neither.

Returns nothing for any other case, which is then dbt's to build.
#}
{% macro materialize(kind) %}
    {% if model.package_name != 'bridgehead' or not bridgehead.is_plain() %}
        {{ return(none) }}
    {% endif %}
    {% set relation = this.incorporate(type='view' if kind == 'view' else 'table') %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and existing.type != relation.type %}
        {{ return(none) }}
    {% elif kind == 'view' %}
        {% do bridgehead.replace_view(relation) %}
    {% elif load_cached_relation(make_backup_relation(relation, 'table')) %}
        {# Left by a killed build of dbt's, which knows to drop it. #}
        {{ return(none) }}
    {% elif kind == 'incremental' and existing and not should_full_refresh() %}
        {% do bridgehead.add_to_table(relation) %}
    {% else %}
        {% do bridgehead.replace_table(relation) %}
    {% endif %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{# Whether the model asks for nothing beyond its rows, its contract and its progress mark. #}
{% macro is_plain() %}
    {% set settings = model.config %}
    {% for name in ('pre-hook', 'grants', 'persist_docs', 'sql_header', 'indexes') if settings.get(name) %}
        {{ return(false) }}
    {% endfor %}
    {% set hooks = settings['post-hook'] | map(attribute='sql') | list %}
    {{ return(model.language == 'sql' and hooks == ['{{ bridgehead.record_progress() }}']) }}
{% endmacro %}


{% macro replace_view(relation) %}
    {% if model.config.contract.enforced %}
        {% do bridgehead.enforce_contract(bridgehead.column_types(compiled_code)) %}
    {% endif %}
    {% call statement('main', auto_begin=false) %}
        create or replace view {{ relation }} as (
            {{ compiled_code }}
        )
    {% endcall %}
{% endmacro %}


{% macro replace_table(relation) %}
    {% set is_enforced = model.config.contract.enforced %}
    {# A dictionary of IDs that seldom repeat costs much time and saves little space. #}
    {% set varied = model.columns.values() | selectattr('config.meta.varied') | map(attribute='name') | list %}
    {% if is_enforced %}
        {% do bridgehead.enforce_contract(bridgehead.column_types(compiled_code)) %}
    {% endif %}
    {% call statement('main') %}
        create or replace table {{ relation }}
        {% if is_enforced %}
            {{ get_table_columns_and_constraints() }};
            insert into {{ relation }} by name
        {% elif varied %}
            ({% for name, type in bridgehead.column_types(compiled_code).items() %}
                {{ ',' if not loop.first }} {{ adapter.quote(name) }} {{ type }}
                {{ 'using compression uncompressed' if name in varied }}
            {% endfor %});
            insert into {{ relation }}
        {% else %}
            as
        {% endif %}
        (
            {{ compiled_code }}
        );
        {{ bridgehead.record_progress() }}
    {% endcall %}
    {% do adapter.commit() %}
{% endmacro %}


{% macro add_to_table(relation) %}
    {% set new_rows = make_temp_relation(relation).include(database=false, schema=false) %}
    {% do adapter.add_query('create temporary table ' ~ new_rows ~ ' as (\n' ~ compiled_code ~ '\n)') %}
    {% set types = bridgehead.column_types('select * from ' ~ new_rows) %}
    {% if model.config.contract.enforced %}
        {% do bridgehead.enforce_contract(types) %}
    {% endif %}
    {% if types == bridgehead.column_types('select * from ' ~ relation) %}
        {% set columns = [] %}
        {% for name in types %}{% do columns.append({'name': name}) %}{% endfor %}
    {% else %}
        {% do adapter.expand_target_column_types(from_relation=new_rows, to_relation=relation) %}
        {% set on_change = incremental_validate_on_schema_change(config.get('on_schema_change')) %}
        {% set columns = process_schema_changes(on_change, new_rows, relation) or adapter.get_columns_in_relation(relation) %}
    {% endif %}
    {% set strategy = adapter.get_incremental_strategy_macro(context, config.get('incremental_strategy') or 'default') %}
    {% call statement('main') %}
        {{ strategy({
            'target_relation': relation,
            'temp_relation': new_rows,
            'unique_key': config.get('unique_key'),
            'dest_columns': columns,
            'incremental_predicates': config.get('predicates') or config.get('incremental_predicates')
        }) }}
        ;
        {{ bridgehead.record_progress() }}
    {% endcall %}
    {% do adapter.commit() %}
{% endmacro %}
