"""Rules for the dbt project as a whole, checked on its parsed manifest."""

import json
import re
from urllib.parse import unquote

import pytest

from loader.landing.datasets import DATASETS
from loader.landing.declaration import snake_case
from support.product import ROOT


@pytest.fixture(scope="module")
def models(blank_project):
    nodes = json.loads((blank_project.folder / "target/manifest.json").read_text("utf-8"))["nodes"]
    return {key: node for key, node in nodes.items() if key.startswith("model.bridgehead.")}


def test_no_model_outside_the_marts_reads_a_mart(models):
    marts = {key for key, node in models.items() if node["fqn"][1] == "marts"}
    read = {
        node["name"]: marts.intersection(node["depends_on"]["nodes"])
        for key, node in models.items()
        if key not in marts
    }

    assert marts
    assert {name: found for name, found in read.items() if found} == {}


def test_a_models_name_selects_no_metric_of_another_model(blank_project, models):
    """Otherwise `dbt run --select +bookings` would build all that the metric reads as well."""
    manifest = json.loads((blank_project.folder / "target/manifest.json").read_text("utf-8"))
    keys, parents = {node["name"]: key for key, node in models.items()}, manifest["parent_map"]

    def read_by(key):
        return {key} if key in models else set().union(*map(read_by, parents[key]))

    declared = manifest["semantic_models"] | manifest["metrics"]
    namesakes = {key: keys[node["name"]] for key, node in declared.items() if node["name"] in keys}
    assert namesakes
    assert [key for key, model in namesakes.items() if read_by(key) != {model}] == []


def test_each_canonical_model_is_incremental_by_its_datasets_declared_key(models):
    for dataset in DATASETS.values():
        config = models[f"model.bridgehead.{dataset.model or dataset.name}"]["config"]
        key = ["booking_id"] if dataset.parent else map(snake_case, dataset.key)

        assert config["materialized"] == "incremental"
        assert set(config["unique_key"]) == {"organization_id", *key}


@pytest.mark.parametrize("seed", ["bank_rules", "settlement_routes"])
def test_an_upgrade_brings_the_check_for_repeated_rows_that_a_released_seed_lacks(
    blank_project, seed
):
    """An upgrade replaces the package, and keeps the user's own .yml files."""
    nodes = json.loads((blank_project.folder / "target/manifest.json").read_text("utf-8"))["nodes"]
    checks = [node for node in nodes.values() if node["name"] == f"{seed}_are_mapped_once"]

    assert [node["package_name"] for node in checks] == ["bridgehead"]


def test_there_are_three_incremental_strategies(models):
    configs = [node["config"] for node in models.values()]
    used = {c["incremental_strategy"] for c in configs if c["materialized"] == "incremental"}

    assert used == {"replace_by_key", "append_loads", "rebuild"}


def test_no_model_is_materialized_in_a_way_that_spark_cannot_build(models):
    """Use `bridgehead_view`, or a macro that chooses by target, such as `for_target`."""
    used = {node["config"]["materialized"] for node in models.values()}
    assert used <= {"bridgehead_view", "table", "incremental", "ephemeral"}

    # On DuckDB, such a macro leaves no trace in the manifest, so the files are searched too.
    fixed = re.compile(r"""materialized["']?\s*[=:]\s*["']?(table|incremental|ephemeral)\b""")
    patterns = ("models/**/*.sql", "models/**/*.yml", "macros/**/*.sql", "dbt_project.yml")
    files = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert [path.name for path in files if fixed.search(path.read_text("utf-8"))] == []


def test_the_overview_explains_every_schema_and_its_graphs_name_real_models(models):
    overview = (ROOT / "models/docs.md").read_text("utf-8").partition("{% enddocs %}")[0]
    graphs = [unquote(selection).split() for selection in re.findall(r"&g_i=(.*?)\)", overview)]
    named = {name for graph in graphs for name in graph if not name.startswith("source:")}

    assert graphs and max(map(len, graphs)) < 12
    assert named - {node["name"] for node in models.values()} == set()
    assert {n["schema"] for n in models.values() if f"| `{n['schema']}` |" not in overview} == set()
