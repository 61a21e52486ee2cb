import re

import pytest

# Each way to reach a macro: by name, by package, by dispatch, through `context` and from a var.
MACROS = """
{% macro greeting() %}{{ adapter.dispatch('greeting', 'warehouse')() }}{% endmacro %}
{% macro duckdb__greeting() %}hello {{ model.name }}{% endmacro %}
{% macro type_int() %}the user's own{% endmacro %}
"""
MODEL = """
select
    '{{ greeting() }}', '{{ warehouse.greeting() }}', '{{ context.get("greeting")() }}',
    '{{ dict(context)["greeting"]() }}', '{{ (warehouse.values() | first)() }}',
    '{{ var("rendered") }}', $${{ type_int() }}$$, '{{ dbt.type_int() }}'
"""


def build(project, shortcuts):
    """What a build in a process of its own logs, without the times and the run's ID."""
    options = ["--debug"] * (shortcuts == "debug") + ["--threads", "1", "--no-use-colors"]
    options += ["--vars", '{rendered: "{{ greeting() }}"}', "--select", "one two +fct_bookings"]
    options += ["int_text_results", "close_findings", "tickets"]  # These read ephemeral models.
    done = project.run("dbt", "run", *options, env={"LOADER_DBT_SHORTCUTS": shortcuts}).ok()
    return re.sub(r"\d\d:\d\d:\d\d|[\d.]+ ?s(econds)?\b", "", done.stdout)


def compiled(project):
    files = sorted((project.folder / "target/compiled").glob("*/models/**/*.sql"))
    return {file.name: file.read_text() for file in files}


@pytest.mark.slow
def test_the_shortcuts_change_neither_the_sql_nor_the_log(running):
    (running.folder / "macros/greeting.sql").write_text(MACROS)
    for name in ("one", "two"):
        (running.folder / f"models/{name}.sql").write_text(MODEL)

    assert "On model.warehouse.two: COMMIT" in build(running, "debug")
    assert list((running.folder / "target/jinja").iterdir())
    with_them = build(running, "on"), compiled(running)
    for name in ("one", "two"):
        expected = (f"hello {name}",) * 6 + ("the user's own", "integer")
        assert running.query(f"from {name}") == [expected]
    assert (build(running, "off"), compiled(running)) == with_them


def test_dbt_debug_connects_although_it_loads_no_project(running):
    assert "Connection test: [OK connection ok]" in running.dbt("debug", "--connection").ok().stdout
