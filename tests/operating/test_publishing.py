import stat
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest

from loader.warehouse import rewrite
from support.faults import PUBLISHED
from support.packages import Feed, booking

pytestmark = pytest.mark.slow


def published(project, sql):
    return project.query(sql, file=PUBLISHED)


def test_the_published_file_holds_the_marts_and_their_cursor_and_no_personal_details(running):
    schemas = published(running, "select distinct table_schema from information_schema.tables")
    assert {name for (name,) in schemas} == {"meta", "monitoring", "travel", *running.marts()}
    assert published(running, "select source_name, package_id from meta.cursors") == [
        ("coast", "p3")
    ]
    assert published(running, "from bi.sales") == [(Decimal("250.00"),)]
    assert published(running, "from bi.contacts") == [("1", "7", None)]
    assert published(running, "from bi.literal") == [(6,)]
    assert published(running, "from bi.peek order by 1") == [("007", None), ("7", None)]
    assert b"7@example.com" not in (running.data / PUBLISHED).read_bytes()

    running.configure("[publish]\npersonal_data = true")
    running.loader("publish").ok()
    assert published(running, "select email from bi.contacts") == [("7@example.com",)]
    assert b"7@example.com" in (running.data / PUBLISHED).read_bytes()

    running.configure("")
    running.loader("publish").ok()
    assert b"7@example.com" not in (running.data / PUBLISHED).read_bytes()


def test_a_failing_source_holds_back_nothing_and_an_open_reader_keeps_its_night(running, tmp_path):
    running.feed.daily(bookings=[booking("1", "60.00")])
    running.feed.daily(bookings=[booking("4", "not money")])
    running.feed.publish()
    other = Feed(tmp_path / "other", "2")
    other.bootstrap(bookings=[booking("1", "1000.00")])
    running.configure(
        '[sources.absent]\nlocation = "nowhere"\n[sources.coast]\nlocation = "feed"\n'
        f"[sources.other]\nlocation = '{other.publish()}'"
    )

    with duckdb.connect(str(running.data / PUBLISHED), read_only=True) as reader:
        result = running.run("loader", "run", "--json")
        assert reader.execute("from bi.sales").fetchall() == [(Decimal("250.00"),)]

    assert result.status == 1
    assert [e["code"] for e in result.json["errors"]] == ["SOURCE_UNAVAILABLE", "VALUE_INVALID"]
    assert published(running, "from bi.sales") == [(Decimal("1260.00"),)]
    assert published(
        running,
        "select package_id, processing_result, last_error_code from monitoring.package_history "
        "where source_name = 'coast' and package_id > 'p3' order by 1",
    ) == [("p4", "committed", None), ("p5", "failed", "VALUE_INVALID")]


def test_only_a_whole_build_that_passed_is_published(running):
    before = (running.data / PUBLISHED).read_bytes()
    running.feed.daily(bookings=[booking("4")])
    running.feed.publish()
    (running.folder / "tests").mkdir()
    (running.folder / "tests/mine.sql").write_text("select * from {{ ref('bookings') }}")

    failed = running.loader("run")
    assert failed.status == 1 and "BUILD_FAILED: dbt build failed in test mine" in failed.stderr
    assert "The last build failed" in running.loader("publish").stderr
    assert "BUILD_FAILED" in running.loader("status").stdout

    running.build("--exclude", "mine")
    assert running.loader("publish").status == 1
    assert (running.data / PUBLISHED).read_bytes() == before

    (running.folder / "tests/mine.sql").unlink()
    running.build()
    running.loader("publish").ok()
    assert published(running, "from bi.sales") == [(Decimal("350.00"),)]
    running.loader("status").ok()

    running.dbt("run", "--select", "bookings").ok()
    assert "BUILD_REQUIRED" in running.loader("publish").stderr


def test_a_run_that_builds_a_development_target_does_not_republish_the_old_build(running):
    before = (running.data / PUBLISHED).read_bytes()
    running.feed.daily(bookings=[booking("4")])
    running.feed.publish()
    running.select_by_default("statuses")

    result = running.loader("run", "--json", env={"DBT_TARGET": "dev"})

    [error] = result.json["errors"]
    assert (result.status, error["code"], result.json["published"]) == (1, "BUILD_REQUIRED", None)
    assert "development target" in error["advice"]
    assert running.query("from dev_seeds.statuses")
    assert (running.data / PUBLISHED).read_bytes() == before


def test_a_file_that_someone_wrote_to_is_not_the_start_of_the_next(running):
    with duckdb.connect(str(running.data / PUBLISHED)) as meddler:
        meddler.execute("update bi.fct_bookings set total_amount = 0")

    running.loader("publish").ok()

    assert published(running, "from bi.sales") == [(Decimal("250.00"),)]


def test_the_published_folder_can_be_shared_while_the_data_stays_private(running, tmp_path):
    shared = tmp_path / "analysts/marts"
    running.run("loader", "publish", env={"LOADER_PUBLISH_DIR": str(shared)}, umask=0o027).ok()

    def mode(path):
        return stat.S_IMODE(path.stat().st_mode)

    assert [mode(shared), mode(shared / "marts.duckdb")] == [0o750, 0o640]
    assert [mode(running.data), mode(running.data / "warehouse.duckdb")] == [0o700, 0o600]
    assert [path.name for path in shared.iterdir()] == ["marts.duckdb"]


@pytest.mark.parametrize(("name", "after"), [("marts", "new"), ("warehouse", "old")])
def test_where_an_open_file_cannot_be_replaced_only_a_copy_steps_aside(
    tmp_path, monkeypatch, name, after
):
    def replace_unless_there(path, target):
        if target.exists():
            raise PermissionError
        path.rename(target)

    draft, target = tmp_path / "draft", tmp_path / f"{name}.duckdb"
    draft.write_text("new")
    target.write_text("old")
    monkeypatch.setattr(Path, "replace", replace_unless_there)
    try:
        rewrite.swap(draft, target)
    except PermissionError:
        assert name == "warehouse"
    assert target.read_text() == after


def test_a_warehouse_that_has_grown_is_rewritten_with_the_same_rows(running):
    before = running.tables("raw", "core", "bi")
    running.execute(
        "create table churn as select md5(range::varchar) from range(1500000); checkpoint;"
        # Rows written after it keep DuckDB from simply cutting the file short.
        "create table main.mine as select md5(range::varchar) from range(200000); checkpoint;"
        "drop table churn"
    )
    grown = (running.data / "warehouse.duckdb").stat().st_size

    rewrite.compact_if_grown(running.data, 0)

    assert (running.data / "warehouse.duckdb").stat().st_size < grown / 2
    assert running.tables("raw", "core", "bi") == before
    assert running.query("select count(*) from main.mine") == [(200_000,)]


def test_checking_freshness_does_not_stop_a_publication(running):
    running.dbt("source", "freshness").ok()
    running.loader("publish").ok()


def test_erasure_reaches_a_copy_that_was_left_where_the_folder_used_to_be(running, tmp_path):
    running.configure("[publish]\npersonal_data = true")
    running.loader("publish").ok()
    moved = {"LOADER_PUBLISH_DIR": str(tmp_path / "moved")}
    running.loader("publish", env=moved).ok()
    assert b"7@example.com" in (running.data / PUBLISHED).read_bytes()

    running.loader("erase", "--customer", "7", "--yes", env=moved).ok()

    assert b"7@example.com" not in (running.data / PUBLISHED).read_bytes()


def test_a_fresh_volume_becomes_private(product, feed):
    (product.data / "lost+found").mkdir(parents=True)
    feed.bootstrap()
    product.pull(feed)
    assert stat.S_IMODE(product.data.stat().st_mode) == 0o700


EXPORT = ("export", "xero", "--dry-run")


def refusals(project):
    """Whether an accounting export, and then publishing, is refused for want of a build."""
    results = project.loader(*EXPORT), project.loader("publish")
    return tuple("BUILD_REQUIRED" in result.stderr for result in results)


def test_a_users_model_never_blocks_accounting_and_is_published_once_it_passes(running):
    mine = running.folder / "models/mine.sql"
    mine.write_text("{{ config(schema='bi') }} select missing from {{ ref('fct_bookings') }}")
    assert running.dbt("build", "--select", "mine").status == 1
    assert refusals(running) == (False, True)
    assert "have yet to be built or to pass: mine." in running.loader("publish").stderr

    mine.write_text(mine.read_text().replace("missing", "count(*)"))
    running.dbt("retry").ok()
    assert refusals(running) == (False, False)
    assert published(running, "from bi.mine") == [(3,)]
    running.loader("status").ok()


def test_a_retry_that_passes_completes_the_build_unless_another_load_came_first(running, tmp_path):
    # A test of `core.bookings` fails, so dbt skips all that is below, until `LIMIT` is raised.
    (running.folder / "tests").mkdir()
    (running.folder / "tests/few.sql").write_text(
        "select 1 from {{ ref('bookings') }} having count(*) > {{ env_var('LIMIT', '3') }}"
    )
    running.feed.daily(bookings=[booking("4")])
    running.pull(running.feed, "--name", "coast")
    assert running.dbt("build").status == 1
    assert refusals(running) == (True, True)
    overtaken = running.copy(tmp_path / "overtaken")

    running.dbt("retry", env={"LIMIT": "9"}).ok()
    assert refusals(running) == (False, False)
    assert published(running, "from bi.sales") == [(Decimal("350.00"),)]
    running.loader("status").ok()

    running.feed.daily(bookings=[booking("5")])
    overtaken.pull(running.feed, "--name", "coast")
    overtaken.dbt("retry", env={"LIMIT": "9"}).ok()
    assert refusals(overtaken) == (True, True)
    assert "was partial" in overtaken.loader("publish").stderr


def test_after_a_macro_changes_only_a_whole_build_is_published_and_all_of_it_is_new(running):
    running.feed.daily(bookings=[booking("4")])
    running.pull(running.feed, "--name", "coast")
    (running.folder / "macros/mine.sql").write_text(
        "{% macro duckdb__local_date(instant, zone) %}date '2020-02-02'{% endmacro %}"
    )
    running.build("--select", "sales")
    assert refusals(running) == (True, True)

    running.build()
    assert refusals(running) == (False, False)
    days = "select booked_date::varchar, count(*) from bi.fct_bookings group by 1"
    assert published(running, days) == [("2020-02-02", 4)]
