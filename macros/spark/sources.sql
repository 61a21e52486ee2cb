{#
Builds `raw` and `ops` from the lake as if one loader had written them. Loads get the lake's numbers. Run and
attempt IDs are offset by ten million for each loader after the first, and a source's name is prefixed with its
loader's number.
#}

{% macro show_raw() %}
    {% set tables = {} %}
    {% for table in graph.sources.values() if table.schema == 'raw' %}
        {% set columns = tables.setdefault(table.identifier, {}) %}
        {% for name in table.columns if name != '_cells' %}
            {% set type = 'int' if name in ('_load_id', '_run_id', '_row', '_line') else 'string' %}
            {% do columns.update({name: 'boolean' if name == '_is_accepted' else type}) %}
        {% endfor %}
    {% endfor %}
    {% for name, columns in tables.items() %}
        {% do bridgehead.replace_spark_view('raw', name, bridgehead.rows_by_load('raw', name, columns)) %}
    {% endfor %}
{% endmacro %}


{% macro show_ops() %}
    {% set columns = bridgehead.ops_columns() %}
    {% for name in ('packages', 'package_files', 'import_runs') %}
        {% do bridgehead.store('ops', name, bridgehead.rows_by_load('ops', name, columns[name])) %}
    {% endfor %}
    {% for name in ('attempts', 'erasures', 'period_closes', 'frozen_closes', 'closed_balances', 'export_choices', 'export_batches') %}
        {% set files = bridgehead.lake_files('ops', name, columns[name], {'lake_edition': 'int'}) %}
        {% set rows = bridgehead.renumbered(files, columns[name], bridgehead.up_to('lake_edition', '=', 'edition')) %}
        {% do bridgehead.store('ops', name, rows) %}
    {% endfor %}
    {% set amounts = bridgehead.lake_files('ops', 'export_amounts', columns.export_amounts, {'lake_organization': 'string', 'lake_batch': 'int'}) %}
    {% set lines = bridgehead.lake_files('ops', 'frozen_lines', columns.frozen_lines, {'lake_close': 'int'}) %}
    {% set is_committed = 'exists (select 1 from ops.frozen_closes as closes
        where closes._loader = files.lake_loader and closes.close_id = files.lake_close)' %}
    {% set views = {
        'frozen_lines': bridgehead.renumbered(lines, columns.frozen_lines, is_committed),
        'quarantine': bridgehead.rows_by_load('ops', 'quarantine', columns.quarantine),
        'export_amounts': bridgehead.renumbered(amounts, columns.export_amounts, bridgehead.up_to('lake_batch', '<=', 'batch_id')),
        'loads': 'select load_id, organization_id, _loader from ops.packages
            union all select load_id, organization_id, _loader from ops.import_runs',
        'cursors': 'select source_name, max_by(organization_id, load_id) as organization_id,
            max_by(period_end, load_id) as cursor_at, max_by(package_id, load_id) as package_id,
            max(load_id) as load_id from ops.packages group by source_name'
    } %}
    {% for name, query in views.items() %}{% do bridgehead.replace_spark_view('ops', name, query) %}{% endfor %}
{% endmacro %}


{# The join leaves out the loads that are not committed, and lets Spark skip the folders of old ones. #}
{% macro rows_by_load(schema, name, columns) %}
    select
        {% for column in columns -%}
            {{ 'loads._lake_load' if column in ('_load_id', 'load_id') else bridgehead.lake_value(column, columns[column]) }}
                as {{ bridgehead.spark_name(column) }},
        {% endfor -%}
        files.lake_loader as _loader
    from {{ bridgehead.lake_files(schema, name, columns, {'lake_organization': 'string', 'lake_load': 'int'}) }} as files
    inner join dbt_state.lake_loads as loads on files.lake_loader = loads._loader and files.lake_load = loads._load
{% endmacro %}


{% macro renumbered(files, columns, condition) %}
    {% set loads = modules.re.findall('\\w*load_id', columns | join(' ')) %}
    select
        {% for column in columns -%}
            {#- A load of 0 means "before any". #}
            {{ 'coalesce(%s._lake_load, files.%s * 0)' % ('of_' ~ column, column) if column in loads else bridgehead.lake_value(column, columns[column]) }}
                as {{ bridgehead.spark_name(column) }},
        {% endfor -%}
        files.lake_loader as _loader
    from {{ files }} as files
    {% for column in loads %}
        left join dbt_state.lake_loads as of_{{ column }}
            on files.lake_loader = of_{{ column }}._loader and files.{{ column }} = of_{{ column }}._load
    {% endfor %}
    where {{ condition }}
{% endmacro %}


{# A column's value as the lake numbers it. A package's `run_id` is Zaui's own text, so it is left as it is. #}
{% macro lake_value(column, type) -%}
    {%- if column in ('_run_id', 'run_id', 'reverses_run_id', 'attempt_id') and type != 'string' -%}
        files.{{ column }} + (files.lake_loader - 1) * 10000000
    {%- elif column == 'source_name' -%}
        concat(files.lake_loader, '/', files.source_name)
    {%- else -%}
        files.{{ bridgehead.spark_name(column) }}
    {%- endif -%}
{%- endmacro %}


{# A condition that keeps only committed partitions, by comparing `level` with each loader's `field` in the commit. #}
{% macro up_to(level, operator, field) -%}
    {%- for loader in bridgehead.lake().loaders.values() -%}
        {{ ' or ' if not loop.first }}files.lake_loader = {{ loader.number }} and files.{{ level }} {{ operator }} {{ loader[field] }}
    {%- endfor -%}
{%- endmacro %}
