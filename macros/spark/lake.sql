{#
A run starts by pointing `raw` and `ops` at the lake's latest commit, so whatever is exported while
it runs is not seen. loader/outputs/lake/ writes the lake.
#}
{% macro spark__start_run() %}
    {% do bridgehead.fail_on_overflow() if execute %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {% do bridgehead.check_spark_settings() %}
        {% for name in ('raw', 'ops', 'dbt_state') %}
            {% do adapter.add_query('create schema if not exists ' ~ name) %}
        {% endfor %}
        {% do bridgehead.progress_marks() %}
        {% do bridgehead.pin_commit() %}
        {% do bridgehead.show_ops() %}
        {% do bridgehead.show_raw() %}
    {% endif %}
{% endmacro %}


{% macro spark__finish_run(results) %}{% endmacro %}


{#
Outside ANSI mode, Spark turns a decimal that overflows into null, and lets a whole number wrap around. dbt-spark
turns that mode off when it reads the profile, so a profile cannot ask for it. This changes the settings that dbt-spark
sends with each later connection or statement, and those of the connection that is already open.
#}
{% macro fail_on_overflow() %}
    {% set settings = {'spark.sql.ansi.enabled': 'true', 'spark.sql.storeAssignmentPolicy': 'ANSI'} %}
    {% do adapter.config.credentials.server_side_parameters.update(settings) %}
    {% for name, value in settings.items() %}{% do bridgehead.fetch('set ' ~ name ~ ' = ' ~ value) %}{% endfor %}
{% endmacro %}


{#
With other settings, local dates would shift, Spark would round the product of two decimals to six places, or an
overflow would pass.
#}
{% macro check_spark_settings() %}
    {% set due = {
        'spark.sql.session.timeZone': 'UTC',
        'spark.sql.decimalOperations.allowPrecisionLoss': 'false',
        'spark.sql.ansi.enabled': 'true'
    } %}
    {% for name, value in due.items() if bridgehead.fetch('set ' ~ name)[0][1] != value %}
        {% do exceptions.raise_compiler_error('Set ' ~ name ~ ' to ' ~ value ~ ' in profiles.yml. See docs/scaling.md.') %}
    {% endfor %}
{% endmacro %}


{# The commit that this run reads. Empty for a command that builds nothing. #}
{% macro lake() %}
    {{ return(bridgehead.remembered('lake') if execute else {}) }}
{% endmacro %}


{% macro pin_commit() %}
    {% set location = env_var('LOADER_LAKE', '').rstrip('/') %}
    {% if not location %}
        {% do exceptions.raise_compiler_error('Set LOADER_LAKE to where `loader export lake` wrote.') %}
    {% endif %}
    {% set commits %}(
        select
            from_json(value, 'number int, added struct<loader: int, first: int, last: int, shift: int>') as commit,
            value,
            url_decode(replace(_metadata.file_path, '+', '%2B')) as path
        from text.{{ bridgehead.spark_name(location ~ '/commits') }}
    ) as commits{% endset %}
    {% set (count, text, path) = bridgehead.fetch(
        'select count(*), max_by(value, commit.number), max(path) from ' ~ commits
    )[0] %}
    {% set head = fromjson(text or '{}') %}
    {% if not head.load_id %}
        {% do exceptions.raise_compiler_error('The lake has no loads yet. Run `loader export lake` first.') %}
    {% elif head.format != 1 %}
        {% do exceptions.raise_compiler_error('The lake has a newer format. Upgrade Bridgehead.') %}
    {% elif head.number != count %}
        {% do exceptions.raise_compiler_error('A commit of the lake is missing. If an export was running, build again.') %}
    {% endif %}
    {% do bridgehead.lake().update(head, root=path.rsplit('/', 2)[0]) %}
    {% set loads %}
        select loader as _loader, _load, _load + shift as _lake_load
        from (
            select commit.added.*, explode(sequence(commit.added.first, commit.added.last)) as _load
            from {{ commits }} where commit.number <= {{ head.number }}
        ) as added
    {% endset %}
    {% do bridgehead.store('dbt_state', 'lake_loads', loads) %}
{% endmacro %}


{#
A table over one of the lake's folders, including uncommitted files. `levels` are the partition columns below the
loader.
#}
{% macro lake_files(schema, name, columns, levels) %}
    {% set label, lake = schema ~ '.' ~ name, bridgehead.lake() %}
    {% set levels = dict({'lake_loader': 'int'}, **levels) %}
    {% set all = dict(columns, **levels) %}
    {% if label not in lake.loaders.values() | map(attribute='tables') | sum(start=[]) %}
        {% set nulls = [] %}
        {% for column, type in all.items() %}
            {% do nulls.append('cast(null as ' ~ type ~ ') as ' ~ bridgehead.spark_name(column)) %}
        {% endfor %}
        {{ return('(select ' ~ nulls | join(', ') ~ ' where false)') }}
    {% endif %}
    {% set definition %}
        ({{ bridgehead.spark_columns(all) }}) using parquet partitioned by ({{ levels | join(', ') }})
        location {{ bridgehead.spark_text(lake.root ~ '/' ~ schema ~ '/' ~ name) }}
    {% endset %}
    {% set table = bridgehead.state_table('lake_' ~ schema, name, lake.lake_id ~ definition) %}
    {% do adapter.add_query('create table if not exists ' ~ table ~ definition) %}
    {% do adapter.add_query('repair table ' ~ table ~ ' sync partitions') %}
    {% do bridgehead.drop_others(table) %}
    {{ return(table) }}
{% endmacro %}
