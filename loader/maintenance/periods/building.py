"""Brings the marts up to date before a month is checked or closed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.dbt_runner import builds, built_files, changes
from loader.dbt_runner import folder as project_folder
from loader.maintenance.periods.month import HISTORY
from loader.warehouse import database, freezing
from loader.warehouse.database import Connection

_PROJECT = Path("dbt_project.yml")


@contextmanager
def up_to_date(folder: Path, wait_seconds: float) -> Iterator[Connection]:
    """Open the warehouse, after `dbt build` if one is due. No other loader can come between."""
    with database.sole_writer(database.existing(folder), wait_seconds):
        project_folder.keep_current(Path())
        with database.opened(folder, wait_seconds) as connection:
            reason = why_stale(connection) or built_files.why_outdated(connection, Path())
        if reason and _PROJECT.exists():
            progress.say(f"{reason} Building.")
            with changes.dbt_started(Path()) as started:
                changes.build(started, Path(), folder, wait_seconds)
        with database.opened(folder, wait_seconds) as connection:
            if reason := why_stale(connection):
                raise LoaderError(Code.BUILD_REQUIRED, reason)
            freezing.freeze_restored_closes(connection, last_load(connection))
            yield connection


def last_load(connection: Connection) -> int:
    return database.next_number(connection, "load_id", "ops.loads") - 1


def why_stale(connection: Connection) -> str | None:
    try:
        build = builds.passed_for_accounting(connection)
    except LoaderError as error:
        return error.cause
    if build.passed_load_id != last_load(connection):
        return "Rows have been loaded since the last build."
    try:
        connection.execute("describe intermediate.close_findings")
        if database.rows(
            connection,
            f"from {HISTORY} join intermediate.int_books using (organization_id) "
            "where is_reopening and close_id > coalesce(last_reopening_id, 0)",
        ):
            return "A month has been reopened since the last build."
    except duckdb.CatalogException:
        return "The last build was made by an earlier release."
    return None
