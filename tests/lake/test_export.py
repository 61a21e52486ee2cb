"""`loader export lake`, read back as a build reads it: only what a commit names."""

import json
import re
import shutil
import stat
from datetime import UTC, datetime
from unittest import mock

import duckdb
import pytest

from loader.base.settings import Http
from loader.outputs.lake import parquet_files, storage
from loader.warehouse import database
from support.imports import imported, submit
from support.packages import Feed, booking, customer, item
from support.product import ROOT, Product

PERSON = customer("007", lastName="Quixotewright")


@pytest.fixture
def lake(tmp_path):
    return tmp_path / "lake"


class Loader(Product):
    def __init__(self, folder, organization, **options):
        super().__init__(folder)
        self.feed = Feed(folder / "feed", organization, **options)
        self.feed.bootstrap(bookings=[booking("a")], customers=[PERSON, customer("7")])
        if not self.data.exists():
            self.pull(self.feed)

    def night(self, key):
        self.feed.daily(bookings=[booking(key)], booking_items=[item(key)])
        self.pull(self.feed)

    def export(self, lake, *options):
        return self.loader("export", "lake", lake, "--json", *options)


@pytest.fixture
def one(shared, tmp_path):
    shutil.copytree(shared("lake-loader", lambda to: Loader(to, "1")), tmp_path / "one")
    return Loader(tmp_path / "one", "1")


@pytest.fixture
def two(tmp_path):
    return Loader(tmp_path / "two", "a/b=ü")


def committed(lake, table, columns):
    """Rows with the lake's number of their load."""
    added = [json.loads(path.read_text())["added"] for path in lake.glob("commits/*.json")]
    numbers = {
        (some["loader"], load): load + some["shift"]
        for some in filter(None, added)
        for load in range(some["first"], some["last"] + 1)
    }
    with duckdb.connect() as connection:
        found = connection.execute(
            f"select lake_loader, lake_load, {columns} from read_parquet(?, union_by_name = true)",
            [f"{lake}/{table}/*/*/*/rows.parquet"],
        ).fetchall()
    return sorted((numbers[row[:2]], *row[2:]) for row in found if row[:2] in numbers)


def files(lake):
    found = (path for path in lake.rglob("*") if path.is_file())
    return {path.relative_to(lake).as_posix(): path.stat().st_ino for path in found}


def names_someone(lake):
    with duckdb.connect() as connection:
        held = [connection.read_parquet(str(path)).fetchall() for path in lake.rglob("*.parquet")]
    return "Quixotewright" in str(held)


def refusal(done):
    return done.status, done.json["error"]["code"], done.json["error"]["cause"]


def test_an_export_writes_only_what_is_new(one, lake):
    assert one.export(lake).ok().json["loads"] == 1
    before = files(lake)
    assert one.export(lake).ok().json["files"] == 0
    assert files(lake) == before

    one.night("b")
    one.export(lake).ok()

    assert committed(lake, "raw/bookings", "bookingId, totalAmount") == [
        (1, "a", "100.00"),
        (2, "b", "100.00"),
    ]
    assert sorted(name for name, _ in files(lake).items() - before.items() if "raw/" in name) == [
        f"raw/{name}/lake_loader=1/lake_organization=1/lake_load=2/rows.parquet"
        for name in ("booking_items", "bookings", "organization")
    ]
    assert stat.S_IMODE(lake.stat().st_mode) == 0o700


def freeze(loader, close_id, amount):
    """The rows that a close leaves in `ops`, without the build that a real one needs."""
    loader.execute(
        f"""
        insert into ops.frozen_closes values ({close_id}, '1');
        insert into ops.frozen_lines by name
        select {close_id} as close_id, '1' as organization_id, 1 as load_id, 'v' as voucher_id,
            date '2026-08-01' as posting_date, 'sale' as entry_type, 'revenue' as account_role,
            {amount} as debit_amount, 0 as credit_amount
        """
    )


def frozen(lake):
    with duckdb.connect() as connection:
        query = "select lake_close, debit_amount from read_parquet(?) order by 1"
        return connection.execute(query, [f"{lake}/ops/frozen_lines/*/*/*"]).fetchall()


def test_the_lines_of_a_close_are_written_once_unless_it_is_frozen_anew(one, lake):
    freeze(one, 2, 20)
    one.export(lake).ok()
    before = files(lake)

    one.night("b")
    freeze(one, 1, 10)
    one.export(lake).ok()

    assert frozen(lake) == [(1, 10), (2, 20)]
    assert [name for name, _ in files(lake).items() - before.items() if "frozen_lines" in name] == [
        "ops/frozen_lines/lake_loader=1/lake_close=1/rows.parquet"
    ]
    one.execute("delete from ops.frozen_lines; delete from ops.frozen_closes")
    freeze(one, 1, 11)
    freeze(one, 2, 20)
    assert one.export(lake).ok().json["files"] == 1
    assert frozen(lake) == [(1, 11), (2, 20)]


def test_a_lake_from_before_closes_were_frozen_is_continued(one, lake):
    one.export(lake).ok()
    for path in lake.glob("commits/*.json"):
        commit = json.loads(path.read_text())
        for state in commit["loaders"].values():
            del state["closes"]
        path.write_text(json.dumps(commit))
    shutil.rmtree(lake / "ops/frozen_closes")

    freeze(one, 1, 10)

    assert one.export(lake).ok().json["loads"] == 0
    assert frozen(lake) == [(1, 10)]


def test_the_lake_carries_every_ops_table_that_a_model_reads():
    code = "".join(
        path.read_text("utf-8")
        for folder in ("models", "macros", "tests/dbt")
        for path in (ROOT / folder).rglob("*.sql")
    )
    with duckdb.connect() as connection:
        database.migrate(connection)
        carried = {*parquet_files.ops_columns(connection), "loads", "cursors"}

    read = set(re.findall(r"source\('ops', '(\w+)'\)", code))

    assert "frozen_lines" in read
    assert read - carried == set()


def test_an_import_leaves_once_it_is_approved_and_without_its_cells(one, lake):
    rows = [{"customer_id": "7", "credit_limit": "5", "Note": "Unread"}]
    run = submit(one, "credit-limits", rows).ok().json["runs"][0]
    one.export(lake).ok()
    assert (run["status"], (lake / "raw/import_credit_limits").exists()) == ("staged", False)

    one.loader("decline", run["run_id"], "--reason", "Too high").ok()
    imported(one, "credit-limits", [rows[0] | {"credit_limit": "4"}])
    one.export(lake).ok()

    assert committed(lake, "ops/import_runs", "run_id, status") == [(2, 2, "committed")]
    assert committed(lake, "raw/import_credit_limits", "credit_limit::int") == [(2, 4)]
    assert "Unread" not in str(committed(lake, "raw/import_credit_limits", "*"))


def test_a_slow_loaders_rows_come_after_all_that_was_committed_meanwhile(
    one, two, lake, monkeypatch
):
    one.export(lake).ok()
    two.export(lake).ok()
    one.night("slow")
    two.night("quick")
    claim = storage.FolderStorage.claim

    def overtaken(*arguments):
        monkeypatch.undo()
        assert two.run("loader", "export", "lake", lake).status == 0
        return claim(*arguments)

    monkeypatch.setattr(storage.FolderStorage, "claim", overtaken)
    one.export(lake).ok()

    assert committed(lake, "raw/bookings", "lake_organization, bookingId") == [
        (1, "1", "a"),
        (2, "a_b__", "a"),
        (3, "a_b__", "quick"),
        (4, "1", "slow"),
    ]


def test_an_export_that_stops_at_any_step_shows_a_whole_package_or_none(one, lake, monkeypatch):
    one.export(lake).ok()
    one.night("b")
    allowed = []

    def stopping(step):
        def limited(*arguments):
            if not allowed:
                raise OSError
            allowed.pop()
            return step(*arguments)

        return limited

    for name in ("put", "claim"):
        monkeypatch.setattr(
            storage.FolderStorage, name, stopping(getattr(storage.FolderStorage, name))
        )
    for steps in range(30):
        allowed[:] = range(steps)
        if one.export(lake).status == 0:
            break
        assert committed(lake, "raw/bookings", "bookingId") == [(1, "a")]
        assert committed(lake, "ops/packages", "package_id") == [(1, "p1")]

    assert 10 < steps < 29
    assert committed(lake, "raw/booking_items", "bookingId") == [(2, "b")]


def test_what_a_stopped_export_left_never_joins_another_package(one, lake, tmp_path, monkeypatch):
    one.export(lake).ok()
    shutil.copytree(one.data, tmp_path / "earlier")
    one.night("lost")
    monkeypatch.setattr(storage.FolderStorage, "claim", mock.Mock(side_effect=OSError))
    assert one.export(lake).status == 75
    monkeypatch.undo()
    shutil.copytree(tmp_path / "earlier", one.data, dirs_exist_ok=True)

    imported(one, "customers", [{"customer_id": "c", "name": "Inn"}])
    one.export(lake).ok()

    assert committed(lake, "raw/bookings", "bookingId") == [(1, "a")]


def test_a_second_loader_for_an_organization_is_refused(one, lake, tmp_path):
    one.export(lake).ok()
    before = files(lake)

    assert refusal(Loader(tmp_path / "rival", "1").export(lake)) == (
        1,
        "LAKE_CONFLICT",
        "Another warehouse already exports the same organization to this lake.",
    )
    assert files(lake) == before


def test_a_restored_warehouse_is_refused_until_it_has_the_same_history(one, lake, tmp_path):
    one.loader("backup", tmp_path / "backup.zip").ok()
    one.night("b")
    one.export(lake).ok()

    one.loader("restore", tmp_path / "backup.zip", "--replace").ok()
    diverged = one.copy(tmp_path / "diverged")
    imported(diverged, "customers", [{"customer_id": "c", "name": "Inn"}])

    assert refusal(one.export(lake))[2].startswith("The warehouse lacks loads that it exported")
    assert "differs in loads" in refusal(diverged.loader("export", "lake", lake, "--json"))[2]
    one.night("c")
    assert one.export(lake).ok().json["loads"] == 1


def test_erasure_rewrites_only_the_files_that_held_the_person(one, lake):
    imported(one, "customers", [{"customer_id": "007", "name": "Quixotewright"}])
    one.feed.daily(customers=[customer("7")])
    one.pull(one.feed)
    candidate = {"customer_id": "007", "screened_name": "Quixotewright", "listing_id": "1"}
    said = {"list": "own", "decision": "cleared", "who": "Compliance", "why": "Passport"}
    imported(one, "screening-decisions", [candidate | said])
    one.export(lake).ok()
    before = files(lake)
    assert names_someone(lake)

    one.loader("erase", "--customer", "007", "--yes").ok()

    assert not names_someone(lake)
    assert list(lake.glob("raw/import_screening_decisions/**/*.parquet")) == []
    assert sorted(name for name, _ in files(lake).items() - before.items() if "raw/" in name) == [
        "raw/customers/lake_loader=1/lake_organization=1/lake_load=1/rows.parquet",
        "raw/import_customers/lake_loader=1/lake_organization=1/lake_load=2/rows.parquet",
    ]
    assert committed(lake, "raw/customers", "customerId, lastName") == [
        (1, "007", None),
        (1, "7", "Surname7"),
        (3, "7", "Surname7"),
    ]


def test_retention_reaches_the_lake_with_the_pull(lake, tmp_path):
    old = Loader(tmp_path / "old", "1", start=datetime(2020, 1, 1, tzinfo=UTC))
    old.export(lake).ok()
    old.configure("[privacy]\nretention_days = 365")

    old.pull(old.feed)

    assert not names_someone(lake)


def test_a_lake_that_is_out_of_reach_is_owed_the_erasure(one, lake, tmp_path):
    one.export(lake).ok()
    lake.rename(tmp_path / "unmounted")

    assert refusal(one.loader("erase", "--customer", "007", "--yes", "--json")) == (
        75,
        "DESTINATION_FAILED",
        "Personal details were removed here, but a lake still holds them. "
        "There is no lake at that location.",
    )
    assert "still holds them" in one.pull(one.feed).stderr
    (tmp_path / "unmounted").rename(lake)
    assert "still holds them" not in one.pull(one.feed).stderr
    assert not names_someone(lake)

    shutil.rmtree(lake)
    one.export(lake, "--forget").ok()
    one.loader("erase", "--customer", "7", "--yes").ok()


@pytest.mark.parametrize(
    "arguments",
    [
        ["lake"],
        ["lake", "there", "--dry-run"],
        ["lake", "s3://key:SECRET@bucket/lake"],
        ["lake", "ftp://127.0.0.1/lake"],
        ["lake", "never-fed", "--forget"],
        ["fct_bookings", "file.csv"],
    ],
)
def test_wrong_usage_is_refused(pulled, arguments):
    done = pulled.loader("export", *arguments)
    assert (done.status, "USAGE_INVALID" in done.stderr, "SECRET" in done.output) == (
        2,
        True,
        False,
    )


def test_a_bucket_takes_two_loaders_an_erasure_and_each_commit_once(
    one, two, lake, bucket, monkeypatch
):
    monkeypatch.setenv("AWS_ENDPOINT_URL", bucket.url)
    location = f"s3://{bucket.name}/group/lake"
    one.export(location).ok()
    two.export(location).ok()
    one.loader("erase", "--customer", "007", "--yes").ok()

    assert not storage.at(location, Http()).claim("commits/000000001.json", b"{}")
    for held in bucket.objects.all():
        path = lake / held.key.removeprefix("group/lake/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(held.get()["Body"].read())
    assert committed(lake, "raw/customers", "customerId, lastName") == [
        (1, "007", None),
        (1, "7", "Surname7"),
        (2, "007", "Quixotewright"),
        (2, "7", "Surname7"),
    ]
    assert refusal(one.export("s3://absent/lake"))[1] == "DESTINATION_FAILED"
