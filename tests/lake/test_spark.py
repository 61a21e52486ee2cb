"""Real Spark, with two executor processes, against each loader's own DuckDB: `make test-spark`.

Rows are compared whole, with two allowances. DuckDB's load and run numbers are translated to the
lake's, since two loaders' collide. And `_load_id` is left out of dimensions and historical facts,
where it is the last import by anyone in the warehouse, which in a lake may be another loader.
"""

import contextlib
import json
import os
import re
import sys
import time
from collections import Counter
from datetime import UTC, datetime
from datetime import time as time_of_day
from types import SimpleNamespace
from unittest import mock

import duckdb
import pytest
from lake.history import ERASED, Loader, remap_revenue

from support.product import Product

pytestmark = pytest.mark.spark

SCHEMAS = ["core", "inputs", "bi", "finance", "d365", "travel", "compliance", "monitoring"]
# For a few hundred rows, planning and compiling cost far more than running.
SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "ERROR",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.memory": "4g",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m",
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.locality.wait": "0",
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.sources.parallelPartitionDiscovery.threshold": "1000",
}

OWN_MODELS = {
    "own_sql.sql": "{{ config(materialized='table') }} select * from {{ ref('organizations') }}",
    "own_overflow.sql": """
        {{ config(materialized='table') }}
        select {{ bridgehead.total('amount') }} as amount
        from values (99999999999999.0), (1.0) as parts(amount)
    """,
    "own_python.py": """
def model(dbt, session):
    dbt.config(materialized="table", file_format="parquet")
    return dbt.ref("own_sql")
""",
}


@contextlib.contextmanager
def cluster(folder):
    from pyspark.sql import SparkSession

    env = {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_SCALA_VERSION": "2.13", "TZ": "UTC"}
    env |= {"PYSPARK_PYTHON": sys.executable, "SPARK_WORKER_DIR": str(folder / "workers")}
    with mock.patch.dict(os.environ, env), contextlib.chdir(folder):
        time.tzset()
        builder = SparkSession.builder.master("local-cluster[2,1,1024]").config(map=SETTINGS)
        with builder.enableHiveSupport().getOrCreate() as session:
            yield session
    time.tzset()


def dbt(*arguments):
    """In this process, so that all the builds share one cluster. Gives what did not pass."""
    from dbt.cli.main import dbtRunner

    done = dbtRunner().invoke([*arguments, "--target", "spark", "--log-level", "none"])
    if done.exception:
        return {"dbt": str(done.exception)}
    return {r.node.name: r.message for r in done.result if r.status in ("error", "fail")}


@contextlib.contextmanager
def stopping_at(pattern):
    """Such statements never reach Spark, as if dbt had been killed just before them."""
    from dbt.adapters.spark.session import Cursor

    execute = Cursor.execute

    def guarded(cursor, sql, *parameters):
        if re.search(pattern, sql):
            raise RuntimeError("Stopped")
        return execute(cursor, sql, *parameters)

    with mock.patch.object(Cursor, "execute", guarded):
        yield


def build_own_models(project, spark):
    """dbt-spark sends Python models only to Databricks, so this runs the job in our session."""
    from dbt.adapters.contracts.connection import AdapterResponse
    from dbt.adapters.spark import SparkAdapter

    def run_here(adapter, model, code):
        exec(code, {"spark": spark})
        return AdapterResponse("OK")

    for name, text in OWN_MODELS.items():
        (project.folder / "models" / name).write_text(text)
    with mock.patch.object(SparkAdapter, "submit_python_job", run_here):
        failures = dbt("run", "--select", "own_sql+", "own_overflow")
    return failures, spark.table("analytics.own_python").count()


class Lake:
    def __init__(self, folder):
        self.folder, self.numbers = folder, {}

    def export(self, loader):
        loader.project.loader("export", "lake", self.folder).ok()
        for (load,) in loader.project.query("select load_id from ops.loads order by 1"):
            self.numbers.setdefault((loader.number, load), len(self.numbers) + 1)

    def translated(self, loader, column, value):
        if not value:
            return value
        if column.endswith("load_id"):
            return self.numbers[loader.number, value]
        if column in ("run_id", "_run_id"):
            return value + (loader.number - 1) * 10_000_000
        return f"{loader.number}/{value}" if column == "source_name" else value


def comparable(name, row):
    def plain(value):
        if isinstance(value, datetime):
            return value.astimezone(UTC)
        # Spark's tables have no such type. And a float must not pass for an equal decimal.
        return str(value) if isinstance(value, time_of_day | float) else value

    if name.startswith("bi.dim_") or row.get("is_historical"):
        row.pop("_load_id", None)
    return tuple((column, plain(value)) for column, value in sorted(row.items()))


def on_duckdb(lake, loaders, schemas):
    tables = {}
    for loader in loaders:
        with duckdb.connect(str(loader.project.data / "warehouse.duckdb"), read_only=True) as db:
            db.execute("set TimeZone = 'UTC'")
            names = "select table_schema || '.' || table_name from information_schema.tables"
            for (name,) in db.execute(f"{names} where table_schema in ?", [schemas]).fetchall():
                rows = db.execute(f"from {name}").fetchall()
                columns = [column[0] for column in db.description]
                tables.setdefault(name, Counter()).update(
                    comparable(name, {c: lake.translated(loader, c, v) for c, v in cells})
                    for cells in (zip(columns, row, strict=True) for row in rows)
                )
    if "bi.dim_dates" in tables:  # The one table that organizations share.
        tables["bi.dim_dates"] = Counter(set(tables["bi.dim_dates"]))
    return tables


def differences(spark, expected):
    """For each table that differs, some rows that only DuckDB has, and some that only Spark has."""
    found = {}
    for name, rows in expected.items():
        built = Counter(comparable(name, row.asDict()) for row in spark.table(name).collect())
        if built != rows:
            found[name] = [sorted(only, key=str)[:2] for only in (rows - built, built - rows)]
    return found


def files_naming(folder):
    with duckdb.connect() as connection:
        return [
            path
            for path in folder.rglob("*.parquet")
            if ERASED["lastName"] in str(connection.read_parquet(str(path)).fetchall())
        ]


@pytest.fixture(scope="module")
def replay(blank_project, tmp_path_factory):
    folder, seen = tmp_path_factory.mktemp("replay"), SimpleNamespace()
    one = Loader(blank_project.copy(folder / "one"), 1, "America/Vancouver")
    two = Loader(blank_project.copy(folder / "two"), 2, "america/toronto")
    both, lake = [one, two], Lake(folder / "the lake")
    group = Product(folder / "group")
    group.loader("init", ".").ok()
    (group.folder / "seeds/accounts.csv").write_bytes(
        (one.project.folder / "seeds/accounts.csv").read_bytes()
    )
    compiled = group.folder / "target/run/bridgehead/models"

    with cluster(group.folder) as spark, mock.patch.dict(os.environ, LOADER_LAKE="../the lake"):
        with mock.patch.dict(os.environ, LOADER_LAKE=""):
            seen.refusal = dbt("run", "--select", "organizations")
        for loader in both:
            loader.first_night()
            loader.project.build()
            lake.export(loader)
        # Only an incremental model keeps anything for the last build, which is whole.
        kept = "+config.materialized:bridgehead_incremental"
        assert dbt("build", "--select", kept, "--exclude-resource-type", "test") == {}
        seen.first = differences(spark, on_duckdb(lake, both, ["core"]))
        seen.executors = spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() - 1

        # The second loader's export stops short of its commit, and so does a build.
        one.second_night()
        lake.export(one)
        one.project.build()
        canonical = on_duckdb(lake, both, ["core"])
        two.second_night()
        with mock.patch("loader.outputs.lake.storage.FolderStorage.claim", side_effect=OSError):
            assert two.project.loader("export", "lake", lake.folder).status == 75
        steps = ["insert into dbt_state.core__bookings_", "replace view core.`taxes`"]
        with stopping_at("|".join([*steps, "drop table .*core__(customers|booking_items)_"])):
            seen.stopped = sorted(dbt("run", "--select", "tag:canonical"))
        assert dbt("run", "--select", "tag:canonical") == {}
        seen.second = differences(spark, canonical)
        seen.named_before = files_naming(group.folder / "spark-warehouse")

        for loader in (two, one):
            loader.third_night()
            lake.export(loader)
        for project in (one.project, two.project, group):
            remap_revenue(project)
        for loader in both:
            loader.erase()
            loader.project.build()
        seen.failures = dbt("build")
        seen.statuses = Counter(group.statuses().values())
        seen.tables = on_duckdb(lake, both, SCHEMAS)
        seen.third = differences(spark, seen.tables)
        seen.named = [files_naming(at) for at in (group.folder, lake.folder)]
        seen.sql = {path.stem: path.read_text() for path in compiled.rglob("*.sql")}
        seen.matches = spark.table("finance.reconciliation_matches").collect()
        seen.nodes = json.loads((group.folder / "target/manifest.json").read_text())["nodes"]
        seen.own_failures, seen.own_rows = build_own_models(group, spark)
    return seen


def test_a_build_with_no_lake_says_what_to_set(replay):
    assert "Set LOADER_LAKE" in str(replay.refusal)


def test_the_first_build_gives_duckdbs_canonical_tables_on_two_executors(replay):
    assert (replay.first, replay.executors) == ({}, 2)


def test_a_stopped_build_is_caught_up_and_a_stopped_export_is_not_seen(replay):
    assert replay.stopped == ["booking_items", "bookings", "customers", "taxes"]
    assert replay.second == {}


def test_every_model_and_data_test_passes(replay):
    assert replay.failures == {}
    assert "skipped" not in replay.statuses


def test_every_table_has_duckdbs_rows(replay):
    assert replay.third == {}


def test_the_history_has_a_frozen_month_its_restatement_and_home_amounts(replay):
    lines = [dict(line) for line in replay.tables["finance.journal_lines"]]
    lines = [line for line in lines if line["organization_id"] == "2"]
    revenue = [
        line for line in lines if (line["booking_id"], line["detail"]) == ("a", "activity:1")
    ]

    assert sorted(
        (str(line["posting_date"]), line["account_code"], line["credit_amount"]) for line in revenue
    ) == [("2026-08-05", "4000", 100), ("2026-09-01", "4000", 0), ("2026-09-01", "4010", 100)]
    assert {line["entry_type"] for line in lines} >= {"opening", "revaluation"}
    assert {line["currency_code"] for line in lines if line["home_debit_amount"]} >= {"USD", "JPY"}


def test_the_history_reaches_every_mart_and_matching_rule(replay):
    empty = {name for name, rows in replay.tables.items() if not rows}
    assert {name for name in empty if not name.startswith("inputs.")} == set()
    assert {(row.organization_id, row.rule_name) for row in replay.matches} >= {
        (organization, rule)
        for organization in "12"
        for rule in ("reference", "amount and time", "amount and date", "payer name", "confirmed")
    }


@pytest.mark.parametrize(
    "model", ["agents", "bookings", "booking_transactions", "int_sale_entries"]
)
def test_a_later_build_reads_only_the_new_loads(replay, model):
    assert re.search(r"_load_id > [1-9]", replay.sql[model])
    assert "_load_id > 0" not in replay.sql[model]


def test_an_erasure_leaves_no_file_with_the_details(replay):
    assert replay.named_before
    assert replay.named == [[], []]


def test_each_of_our_models_uses_a_materialization_of_ours(replay):
    models = [node for node in replay.nodes.values() if node["resource_type"] == "model"]

    assert {node["config"]["materialized"] for node in models} == {
        "bridgehead_view",
        "bridgehead_table",
        "bridgehead_incremental",
    }


def test_a_users_sql_and_python_models_build(replay):
    assert replay.own_rows == 4


def test_an_overflow_fails_its_model(replay):
    assert list(replay.own_failures) == ["own_overflow"]
    assert "NUMERIC_VALUE_OUT_OF_RANGE" in replay.own_failures["own_overflow"]
