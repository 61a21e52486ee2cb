"""A warehouse and a backup as the first release left them."""

from datetime import UTC, datetime

import pytest

from loader.imports.records.archive import Store
from loader.maintenance.backup import saving
from loader.warehouse import database
from support.imports import imported, submit
from support.packages import booking

FORMAT = "select max(version) from ops.format"
ACCOUNTS = [{"account_code": "1000", "account_name": "Bank", "account_type": "asset"}]


def downgrade(product):
    """Make the file anew with the released script, and fill it with the rows that it had."""
    path = product.data / database.FILE_NAME
    newer = path.rename(product.folder / "newer.duckdb")
    with database.connect(path) as connection:
        connection.execute(database.MIGRATIONS[0].read_text("utf-8"))
        released = dict(
            connection.execute(
                "select table_name, string_agg(column_name order by column_index) "
                "from duckdb_columns() where schema_name = 'ops' group by all"
            ).fetchall()
        )
        connection.execute(f"insert into ops.format values (1); attach '{newer}' (read_only)")
        for schema, name in connection.execute(
            """
            select schema_name, table_name from duckdb_tables()
            where database_name = 'newer' and table_name not similar to 'format|import.*'
            """
        ).fetchall():
            table = f"{schema}.{name}"
            if schema == "ops":
                if columns := released.get(name):
                    connection.execute(f"insert into {table} select {columns} from newer.{table}")
            else:
                connection.execute(f"create schema if not exists {schema}")
                connection.execute(f"create table {table} as from newer.{table}")
        views = "select sql from duckdb_views() where database_name = 'newer'"
        for (view,) in connection.execute(f"{views} and schema_name = 'bi'").fetchall():
            connection.execute(view)


@pytest.fixture
def old(loaded):
    downgrade(loaded)
    return loaded


def test_looking_at_it_changes_no_byte(old, feed):
    before = (old.data / database.FILE_NAME).read_bytes()
    feed.daily(bookings=[booking("b2")])
    status = old.loader("status", "--json").json
    assert (status["sources"][0]["package_id"], status["imports_waiting"]) == ("p1", 0)
    assert "p1" in old.loader("history").ok().stdout
    assert "p2" in old.pull(feed, "--dry-run").output
    limits = [
        {"customer_id": "007", "credit_limit": "5"},
        {"customer_id": "x", "credit_limit": "5"},
    ]
    tried = submit(old, "credit-limits", limits, "--dry-run").ok().json
    assert [row["customer_id"] for row in tried["rows"]] == ["007"]
    assert (old.data / database.FILE_NAME).read_bytes() == before


def test_a_pull_migrates_it_and_carries_on(old, feed):
    before = old.query("from raw.customers order by all")
    feed.daily(bookings=[booking("b2")])
    old.pull(feed)
    assert old.query("from ops.loads order by 1") == [(1, "1"), (2, "1")]
    assert old.query("from raw.customers order by all") == before


def test_an_import_migrates_it_and_status_counts_those_that_wait(old):
    before = old.loader("status", "--json").json
    imported(old, "chart-of-accounts", ACCOUNTS)
    submit(old, "credit-limits", [{"customer_id": "007", "credit_limit": "5"}]).ok()
    assert old.query("select load_id from ops.import_runs order by run_id") == [(2,), (None,)]
    after = old.loader("status", "--json").json
    assert (after["imports_waiting"], after["problems"]) == (1, before["problems"])
    assert "Waiting for approval: 1 import." in old.loader("status").stdout


def test_its_backup_is_restored_over_it(old, tmp_path):
    before, backup = old.tables("raw"), tmp_path / "old.zip"
    with database.opened(old.data, read_only=True) as connection:
        manifest = saving.write(
            connection, backup, tmp_path, datetime.now(UTC), Store(old.data), []
        )
    assert manifest.warehouse_format == 1
    assert old.loader("restore", backup, "--replace", "--json").ok().json["warehouse_format"] == 1
    assert old.tables("raw") == before
    assert old.query(FORMAT) == [(len(database.MIGRATIONS),)]
    assert imported(old, "chart-of-accounts", ACCOUNTS) == 1


def test_its_marts_are_reported_and_exported_without_a_migration(running):
    downgrade(running)
    assert "published copy" not in running.loader("report").ok().output
    running.loader("export", "fct_bookings", "--output", "bookings.csv").ok()
    assert len((running.folder / "bookings.csv").read_text().splitlines()) == 4
    assert running.query(FORMAT) == [(1,)]
