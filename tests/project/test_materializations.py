"""Two runs over small models placed in our package, with edits between them."""

import json

import pytest

from support.packages import Feed
from support.product import Product

KINDS = ("view", "table", "incremental")
OVERRIDES = "macros/materializations/overrides.sql"
STRICT = "contract={'enforced': true}, on_schema_change='append_new_columns'"
COLUMNS = [{"name": "amount", "data_type": "decimal(18, 2)"}, {"name": "note", "data_type": "text"}]
GOOD = "select 'a' as note, cast(1 as decimal(18, 2)) as amount"
BREACHES = {
    "scale": "select 'b' as note, cast(1 as decimal(18, 1)) as amount",
    "extra": f"{GOOD}, 1 as extra",
    "missing": "select 'b' as note",
}


def model(kind, sql, config=""):
    return f"{{{{ config(materialized='{kind}', {config}) }}}}\n{sql} -- The end."


# Each model's text in the first run and in the second.
MODELS = {
    "changed": (model("view", "select 1 as n"), model("view", "select 2 as n")),
    "parent": (model("table", GOOD), model("table", BREACHES["scale"])),
    "child": [model("view", "select * from {{ ref('parent') }}")] * 2,
    "strict_child": [model("view", "select * from {{ ref('parent') }}", STRICT)] * 2,
    "to_view": (model("table", "select 1 as n"), model("view", "select 2 as n")),
    "to_table": (model("view", "select 1 as n"), model("table", "select 2 as n")),
    "widened": (model("incremental", "select 1 as n"), model("incremental", "select 2 n, 3 m")),
    "hooked": [model("view", "select 1", "post_hook='create or replace table hook as select 7'")]
    * 2,
} | {
    f"strict_{kind}_{name}": (model(kind, GOOD, STRICT), model(kind, sql, STRICT))
    for kind in KINDS
    for name, sql in BREACHES.items()
}


@pytest.fixture(scope="module")
def rebuilt(shared, blank_project):
    def make(folder):
        project, feed = blank_project.copy(folder), Feed(folder / "feed")
        feed.bootstrap()
        project.pull(feed)
        models = folder / "dbt_packages/bridgehead/models/trial"
        models.mkdir()
        contracts = [{"name": name, "columns": COLUMNS} for name in MODELS if "strict" in name]
        (models / "trial.yml").write_text(json.dumps({"models": contracts}))
        for run in (0, 1):
            for name, texts in MODELS.items():
                (models / f"{name}.sql").write_text(texts[run])
            assert project.run("dbt", "run", "--select", "bridgehead.trial").status == run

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
    assert rebuilt.query("from widened order by n") == [(1, None), (2, 3)]


def test_a_models_own_hook_still_runs(rebuilt):
    assert rebuilt.query("from hook") == [(7,)]


def test_a_project_folder_builds_our_views_in_place(rebuilt):
    [statement] = (rebuilt.folder / "target/run").rglob("changed.sql")

    assert "create or replace view" in statement.read_text()


def test_init_adds_no_overrides_beside_the_users_own(product):
    product.loader("init", ".").ok()
    (product.folder / OVERRIDES).unlink()
    (product.folder / "macros/mine.sql").write_text(
        "{% materialization view, adapter='duckdb' %}{% endmaterialization %}"
    )

    product.loader("init", ".").ok()

    assert not (product.folder / OVERRIDES).exists()
