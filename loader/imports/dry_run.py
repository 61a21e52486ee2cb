"""Opens the warehouse read-only for a dry run, with in-memory tables for what it would write."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from loader.base.settings import Settings
from loader.imports.checks.context import CheckContext
from loader.imports.records import storing
from loader.imports.records.runs import Run
from loader.landing import import_tables, kinds, raw_tables
from loader.landing.datasets import DATASETS
from loader.landing.kinds import Kind
from loader.warehouse import database
from loader.warehouse.database import Connection

_BEHIND = "warehouse.raw,warehouse.ops,blank.raw,blank.ops"
_OUTDATED = """
    select distinct 'raw.' || table_name from (
        select table_name, column_name from duckdb_columns()
        where database_name = 'blank' and starts_with(table_name, 'import_') and schema_name = 'raw'
        except
        select table_name, column_name from duckdb_columns() where database_name = 'warehouse'
    )
    semi join (from duckdb_tables() where database_name = 'warehouse') using (table_name)
"""


@contextmanager
def opened(
    settings: Settings, folder: Path, work: Path, written: Kind | None
) -> Iterator[Connection]:
    """Set the search path to three databases: `copies`, the real warehouse, then `blank`.

    `blank` has every table, empty, in case the real warehouse lacks one. `copies` has the tables
    that lack a newly declared column, and those that `pretend` fills for the input `written`.
    """
    with (
        database.opened(folder, settings.warehouse.wait_seconds, read_only=True)
        if (folder / database.FILE_NAME).exists()
        else database.connect(work / database.FILE_NAME)
    ) as connection:
        database.format_version(connection)
        connection.execute(
            "attach ':memory:' as blank (read_only false);"
            "attach ':memory:' as copies (read_only false);"
            "create schema copies.raw; create schema copies.ops; use blank"
        )
        database.migrate(connection)
        for dataset in DATASETS.values():
            raw_tables.create_table(connection, dataset)
        import_tables.prepare(connection, kinds.every().values())
        if (folder / database.FILE_NAME).exists():
            connection.execute(f"set search_path = 'blank.main,{_BEHIND}'")
            _copy(connection, written)
            connection.execute(f"set search_path = 'blank.main,copies.raw,copies.ops,{_BEHIND}'")
        yield connection


def pretend(context: CheckContext, run: Run) -> None:
    """Store a file's rows in memory, so that the command's later files are checked against them."""
    number = database.next_number(context.connection, "run_id", "ops.import_runs")
    run = msgspec.structs.replace(run, run_id=number)
    database.insert(context.connection, "ops.import_runs", msgspec.structs.asdict(run))
    if run.status != "rejected":
        storing.store(context, run)


def _copy(connection: Connection, written: Kind | None) -> None:
    due = {table for (table,) in connection.execute(_OUTDATED).fetchall()}
    if written:
        due |= {"ops.import_runs", "ops.import_quarantine", *map(written.raw_table, written.tables)}
    for table in due:
        rows = f"from blank.{table} where false union all by name from {table}"
        connection.execute(f"create table copies.{table} as {rows}")
