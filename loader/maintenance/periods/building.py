"""Brings the marts up to date before a month is checked or closed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import duckdb

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.dbt_runner import builds, changes
from loader.dbt_runner import folder as project_folder
from loader.maintenance.periods.month import HISTORY
from loader.warehouse import database, freezing
from loader.warehouse.database import Connection

_PROJECT = Path("dbt_project.yml")
_RESULTS = Path("target/run_results.json")


@contextmanager
def up_to_date(folder: Path, wait_seconds: float) -> Iterator[Connection]:
    """Open the warehouse, after `dbt build` if one is due. No other loader can come between."""
    with database.sole_writer(database.existing(folder), wait_seconds):
        with database.opened(folder, wait_seconds) as connection:
            reason = why_stale(connection)
        project_folder.keep_current(Path())
        if _PROJECT.exists() and (reason := reason or _why_outdated()):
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


def _why_outdated() -> str | None:
    """Only dbt knows what an edit changes, so any file that is newer than the build counts."""
    results = json.loads(_RESULTS.read_bytes()) if _RESULTS.exists() else None
    if not results or results["args"]["which"] != "build":
        return "The last dbt command was not a build, so a seed may have changed."
    started = datetime.fromisoformat(results["metadata"]["invocation_started_at"]).timestamp()
    parts = ("seeds", "models", "macros", "dbt_packages")
    own = (path for part in parts for path in Path(part).rglob("*"))
    for path in (_PROJECT, *own):
        if path.is_file() and path.stat().st_mtime > started:
            return f"{path.as_posix()} has changed since the last build."
    return None
