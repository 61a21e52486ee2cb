"""Two runs over small models placed in our package, with edits and a new load between them.

The folder starts with an edited `overrides.sql` of release 0.2.0. The edit is undone before the two
runs, so that a pull removes the file. Removing it later would start the incremental models over.
"""

import json
from pathlib import Path

import pytest

from support.packages import Feed
from support.product import Product

VIEW = "bridgehead_view"
KINDS = (VIEW, "table", "incremental")
OVERRIDES = "macros/materializations/overrides.sql"
RELEASED = Path(__file__).parent / "released_macros/materializations/overrides.sql"
STRICT = "contract={'enforced': true}, on_schema_change='append_new_columns'"
COLUMNS = [{"name": "amount", "data_type": "decimal(18, 2)"}, {"name": "note", "data_type": "text"}]
GOOD = "select 'a' as note, cast(1 as decimal(18, 2)) as amount"
BREACHES = {
    "scale": "select 'b' as note, cast(1 as decimal(18, 1)) as amount",
    "extra": f"{GOOD}, 1 as extra",
    "missing": "select 'b' as note",
}

FOUR_PLACES = "select 'a' as note, cast(1.2345 as decimal(18, 4)) as amount"
SIX_PLACES = "select cast(1.234567 as decimal(18, 6)) as amount"
RETYPED_COLUMNS = (
    [{"name": "note", "data_type": "text"}, {"name": "amount", "data_type": "decimal(18, 4)"}],
    [{"name": "amount", "data_type": "decimal(18, 6)"}],
)
LAST_LOAD = "select 1 as id, max(load_id) as n from ops.loads"
BY_KEY = "incremental_strategy='replace_by_key', unique_key=['id']"
# It runs after the hook that records progress, and so last before the commit.
FAILS_LATER = """post_hook="select error('Stopped') from ops.loads where load_id > 1" """
PYTHON = """
def model(dbt, session):
    dbt.config(materialized="KIND")
    return dbt.ref("changed")
"""


def model(kind, sql, config=""):
    return f"{{{{ config(materialized='{kind}', {config}) }}}}\n{sql} -- The end."


# Each model's text in the first run and in the second.
MODELS = {
    "changed": (model(VIEW, "select 1 as n"), model(VIEW, "select 2 as n")),
    "parent": (model("table", GOOD), model("table", BREACHES["scale"])),
    "child": [model(VIEW, "select * from {{ ref('parent') }}")] * 2,
    "strict_child": [model(VIEW, "select * from {{ ref('parent') }}", STRICT)] * 2,
    "to_view": (model("table", "select 1 as n"), model(VIEW, "select 2 as n")),
    "to_table": (model(VIEW, "select 1 as n"), model("table", "select 2 as n")),
    "widened": (model("incremental", "select 1 as n"), model("incremental", "select 2 n, 3 m")),
    "hooked": [model(VIEW, "select 1", "post_hook='create or replace table hook as select 7'")] * 2,
    "retyped": [model("incremental", sql, STRICT) for sql in (FOUR_PLACES, SIX_PLACES)],
    "retyped_freely": [model("incremental", sql) for sql in (FOUR_PLACES, SIX_PLACES)],
    "continued": [model("incremental", LAST_LOAD, "incremental_strategy='append'")] * 2,
    "stopped": [model("incremental", LAST_LOAD, f"{BY_KEY}, {FAILS_LATER}")] * 2,
    "stopped_over": [
        model("incremental", sql, FAILS_LATER) for sql in (LAST_LOAD, "select 'other' as shape")
    ],
} | {
    f"strict_{kind}_{name}": (model(kind, GOOD, STRICT), model(kind, sql, STRICT))
    for kind in KINDS
    for name, sql in BREACHES.items()
}


@pytest.fixture(scope="module")
def rebuilt(shared, blank_project):
    def make(folder):
        project, feed = blank_project.copy(folder), Feed(folder / "feed")
        models, overrides = folder / "dbt_packages/bridgehead/models/trial", folder / OVERRIDES
        overrides.parent.mkdir()
        contracts = [{"name": name, "columns": COLUMNS} for name in MODELS if "strict" in name]

        def run(number, selected="bridgehead.trial"):
            project.ignore_models_after_core()
            models.mkdir(exist_ok=True)
            retyped = {"name": "retyped", "columns": RETYPED_COLUMNS[number]}
            (models / "trial.yml").write_text(json.dumps({"models": [*contracts, retyped]}))
            for name, texts in MODELS.items():
                (models / f"{name}.sql").write_text(texts[number])
            return project.dbt("run", "--select", selected, "package:warehouse")

        overrides.write_text(RELEASED.read_text() + "{# Edited. #}")
        feed.bootstrap()
        project.pull(feed)
        (folder / "first_run.txt").write_text(run(0, "to_view widened").ok().output)

        overrides.write_text(RELEASED.read_text())
        project.pull(feed)
        run(0).ok()

        feed.daily()
        project.pull(feed)
        for kind in ("table", "incremental"):
            (folder / f"models/python_{kind}.py").write_text(PYTHON.replace("KIND", kind))
        assert run(1).status == 1

    return Product(shared("materializations", make))


def test_a_view_follows_its_own_sql_and_its_parents_types(rebuilt):
    assert rebuilt.query("from changed") == [(2,)]
    assert rebuilt.query("select note, typeof(amount) from child") == [("b", "DECIMAL(18,1)")]


def test_a_parent_that_breaks_an_unchanged_views_contract_fails_it(rebuilt):
    assert rebuilt.statuses()["strict_child"] == "error"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("breach", BREACHES)
def test_a_broken_contract_fails_and_keeps_the_earlier_rows(rebuilt, kind, breach):
    name = f"strict_{kind}_{breach}"
    results = json.loads((rebuilt.folder / "target/run_results.json").read_text())["results"]
    [message] = [result["message"] for result in results if result["unique_id"].endswith(name)]

    assert "enforced contract that failed" in message
    assert rebuilt.query(f"select note, amount::text from {name}") == [("a", "1.00")]


def test_a_model_can_change_between_view_and_table(rebuilt):
    assert rebuilt.query("from to_view, to_table") == [(2, 2)]
    assert rebuilt.query("select view_name from duckdb_views where view_name like 'to_%'") == [
        ("to_view",)
    ]


def test_an_incremental_model_gains_a_new_column(rebuilt):
    assert rebuilt.query("from widened") == [(2, 3)]


@pytest.mark.parametrize("name", ["retyped", "retyped_freely"])
def test_a_model_that_starts_over_has_exactly_its_new_columns_and_types(rebuilt, name):
    columns = rebuilt.query(f"select column_name, column_type from (describe {name})")

    assert columns == [("amount", "DECIMAL(18,6)")]
    assert rebuilt.query(f"select amount::text from {name}") == [("1.234567",)]


def mark(project, name):
    return project.query("select load_id from dbt_state.progress where model = ?", name)


def test_an_unchanged_model_keeps_its_rows_and_moves_its_mark(rebuilt):
    assert rebuilt.query("select n from continued order by n") == [(1,), (2,)]
    assert mark(rebuilt, "continued") == [(2,)]


@pytest.mark.parametrize("name", ["stopped", "stopped_over"])
def test_a_model_that_fails_just_before_its_commit_keeps_its_rows_and_its_mark(rebuilt, name):
    assert rebuilt.statuses()[name] == "error"
    assert rebuilt.query(f"select id, n from {name}") == [(1, 1)]
    assert mark(rebuilt, name) == [(1,)]


def test_a_models_own_hook_still_runs(rebuilt):
    assert rebuilt.query("from hook") == [(7,)]


@pytest.mark.parametrize("kind", ["table", "incremental"])
def test_a_users_python_model_builds_in_an_upgraded_folder(rebuilt, kind):
    assert rebuilt.query(f"from python_{kind}") == [(2,)]


def test_edited_overrides_still_build_and_dbt_says_once_to_delete_them(rebuilt):
    assert (rebuilt.folder / "first_run.txt").read_text().count(f"no longer needs {OVERRIDES}") == 1
