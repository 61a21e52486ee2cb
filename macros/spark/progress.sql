{# Spark's side of the macros in ../incremental/. #}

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
    {{ return(model.config.materialized == 'bridgehead_incremental' and not should_full_refresh()) }}
{% endmacro %}


{#
Every model starts over on a different lake, whose loads have other numbers. A model with customers' details
or imported text also starts over after an erasure. The journal starts over after a close, since it was DuckDB's journal that
the close froze.
#}
{% macro spark__upstream_on_engine() %}
    {% set lake = bridgehead.lake() %}
    {% set parts = [lake.get('lake_id', '')] %}
    {% set may_be_erased = 'customer_id' in model.columns or 'imports' in model.tags %}
    {% for column in model.columns.values() if column.name == 'description' or (may_be_erased and 'personal' in column.tags + column.config.tags) %}
        {% do parts.extend(lake.get('loaders', {}).values() | map(attribute='blanked') | select) %}
        {% break %}
    {% endfor %}
    {% if 'source.bridgehead.ops.frozen_lines' in model.depends_on.nodes %}
        {% do parts.extend(lake.get('loaders', {}).values() | map(attribute='closes') | select | map('string')) %}
    {% endif %}
    {{ return({'parts': parts, 'marked': bridgehead.stored_models()}) }}
{% endmacro %}


{# A Parquet table cannot delete, so this selects the stored rows that meet no condition, and the new rows. #}
{% macro spark__delete_then_insert(arguments, conditions) %}
    {% set columns = get_quoted_csv(arguments.dest_columns) %}
    select {{ columns }} from {{ arguments.target_relation }} as stored
    where {% for condition in conditions %}not ({{ condition }}) and {% endfor %}true
    union all
    select {{ columns }} from {{ arguments.temp_relation }} as added
{% endmacro %}
