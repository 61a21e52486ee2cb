"""`loader run` builds only what changed, and still ends as a whole build would."""

import random
import sys
from collections import Counter
from datetime import date, timedelta

import pytest

from loader.outputs.publishing import spare
from loader.warehouse import rewrite
from support.bookkeeping import rates
from support.businesses import Business
from support.faults import PUBLISHED
from support.imports import imported
from support.packages import booking

ROUNDS = 6


def run(project, env=None):
    """The names of the nodes that the night ran, or None if it did not run dbt."""
    (results := project.folder / "target/run_results.json").unlink(missing_ok=True)
    project.loader("run", env=env).ok()
    return set(project.statuses()) if results.exists() else None


def contents(project, file="warehouse.duckdb", without="^$"):
    """Each model's rows, or its SQL if it is a view."""
    tables = project.query(
        "select schema_name || '.' || table_name from duckdb_tables() "
        "where schema_name not in ('raw', 'ops', 'dbt_state', 'meta')",
        file=file,
    )
    views = "select schema_name || '.' || view_name, sql from duckdb_views() where not internal"
    columns = f"columns(lambda name: not regexp_matches(name, '{without}'))"
    return dict(project.query(views, file=file)) | {
        name: Counter(map(repr, project.query(f"select {columns} from {name}", file=file)))
        for (name,) in tables
    }


def differing(ours, theirs):
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


def import_a_statement(business):
    lines = [
        {"account_id": "main", "entry_date": business.today - timedelta(1), "amount": paid}
        | {"currency_code": "CAD", "narrative": f"BK-{key}"}
        for key, _, paid, currency in business.unsettled
        if currency == "CAD" and paid
    ]
    business.unsettled = []
    if lines:
        business.take("bank-statement", lines, "--post-forward")


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(2))
def test_selective_nights_and_whole_builds_and_a_full_refresh_agree(
    project, tmp_path, monkeypatch, seed
):
    monkeypatch.setattr(spare, "LEAST_BYTES", 0)
    chance, selective = random.Random(seed), 0
    businesses = [Business(project, f"o{number}", seed) for number in range(2)]
    for business in businesses:
        business.trade()
        business.import_rates()
    project.configure(f'[sources.o0]\nlocation = "{businesses[0].zaui.feed.publish()}"')
    whole = len(run(project))
    # The inputs arrive one by one, so that some models are idle and others wake.
    later = chance.sample([Business.import_money, import_a_statement], 2)

    for number in range(ROUNDS):
        for business in businesses:
            if number > 1 and chance.random() < 0.4:
                business.close_or_reopen(may_reopen=True)
            if number and chance.random() < 0.3:
                business.export()
        for business in businesses:
            if chance.random() < 0.8:
                business.trade()
                business.import_rates()
            for take in later[: number // 2]:
                if chance.random() < 0.7:
                    take(business)
        twin = project.copy(tmp_path / f"whole-{number}")
        selective += 0 < len(run(project) or ()) < whole
        twin.build()
        (twin.data / PUBLISHED).unlink()
        twin.loader("publish").ok()
        for file in ("warehouse.duckdb", PUBLISHED):
            assert differing(contents(project, file), contents(twin, file)) == [], number

    twin.build("--full-refresh")
    assert differing(*(contents(each, without="^_load_id$") for each in (project, twin))) == []
    assert selective >= 2


@pytest.mark.slow
def test_each_kind_of_change_builds_what_it_must(project, feed):
    feed.bootstrap(bookings=[booking("1")])
    project.configure(f"[sources.default]\nlocation = '{feed.publish()}'")
    everything = run(project)
    stamp = (project.data / PUBLISHED).stat().st_mtime_ns
    assert run(project) is None
    assert (project.data / PUBLISHED).stat().st_mtime_ns == stamp

    feed.daily(bookings=[booking("2")])
    feed.publish()
    night = run(project)
    assert {"bookings", "journal_lines", "vouchers_balance"} <= night
    assert not {"stg_bookings", "accounts", "int_payments", "int_screening_matches"} & night
    assert project.query("select count(*) from bi.fct_bookings", file=PUBLISHED) == [(2,)]

    (project.data / PUBLISHED).unlink()
    assert run(project) is None and (project.data / PUBLISHED).exists()

    project.dbt("run", "--select", "dim_dates", "--vars", "{fiscal_year_start_month: 4}").ok()
    assert run(project) == everything

    imported(project, "fx-rates", rates(date(2026, 8, 1), date(2026, 8, 1), "1.36", "USD"))
    assert run(project) == everything

    (project.folder / "models/clock.sql").write_text(
        "{{ config(schema='bi', materialized='table') }} select now() as built_at"
    )
    assert run(project) == everything | {"clock"}
    before = project.query("from bi.clock", file=PUBLISHED)
    assert {name for name in run(project) if "on-run" not in name} == {"clock"}
    assert project.query("from bi.clock", file=PUBLISHED) > before


@pytest.mark.slow
def test_a_night_that_fails_is_not_published_and_leaves_no_baseline(running):
    running.feed.daily(bookings=[booking("4")])
    running.feed.publish()
    running.execute("insert into bi.fct_bookings from bi.fct_bookings")
    before = (running.data / PUBLISHED).read_bytes()

    assert "BUILD_FAILED" in running.loader("run").stderr
    assert "stg_bookings" not in running.statuses()
    assert (running.data / PUBLISHED).read_bytes() == before
    assert not running.query("from duckdb_tables() where table_name = 'baseline'")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can tell who has a file open.")
@pytest.mark.slow
def test_the_file_before_last_is_reused_unless_a_reader_still_has_it(running, monkeypatch):
    monkeypatch.setattr(spare, "LEAST_BYTES", 0)
    # A file this small can grow by half in one publication, and would then be written afresh.
    monkeypatch.setattr(rewrite, "GROWTH", 10)
    file = running.data / PUBLISHED

    def publish():
        running.loader("publish").ok()
        return file.stat().st_ino

    publish()
    first, second = publish(), publish()
    assert publish() == first != second

    with file.open("rb") as reader:
        before = reader.read()
        assert first not in (publish(), publish(), publish())
        reader.seek(0)
        assert reader.read() == before

    running.configure("[publish]\npersonal_data = true")
    publish(), publish()
    assert list(file.parent.iterdir()) == [file]
