"""Opens the warehouse, waiting for other programs and bringing its format up to date."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import duckdb
import tenacity
from filelock import FileLock, Timeout

from loader.base import files, sql
from loader.base.errors import Code, LoaderError

Connection = duckdb.DuckDBPyConnection

FILE_NAME = "warehouse.duckdb"
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))


@contextmanager
def opened(folder: Path, wait_seconds: float = 0, read_only: bool = False) -> Iterator[Connection]:
    with (
        nullcontext() if read_only else sole_writer(folder, wait_seconds),
        connect(folder / FILE_NAME, wait_seconds, read_only) as connection,
    ):
        if not read_only:
            migrate(connection)
        yield connection


@contextmanager
def sole_writer(folder: Path, wait_seconds: float = 0) -> Iterator[None]:
    """Lock out other loaders, even while the file is closed for dbt. Calls can be nested."""
    files.make_private(folder)
    lock = FileLock(folder.resolve() / "writer.lock", is_singleton=True)
    with files.writing_in(folder):
        try:
            with turn(folder) if wait_seconds and not lock.is_locked else nullcontext():
                held = lock.acquire(timeout=wait_seconds)
        except Timeout:
            cause = f"Another loader command is still running after {wait_seconds:g} s."
            raise LoaderError(Code.WAREHOUSE_BUSY, cause, advice="Wait for it to finish.") from None
        with held:
            yield


def turn(folder: Path, wait_seconds: float = 3600) -> FileLock:
    """The workbench holds this while it works, so a command waits that out and does not fail."""
    return FileLock(folder / "writer.turn.lock", timeout=wait_seconds)


def existing(folder: Path) -> Path:
    """Return the folder, or fail if nothing has been pulled into it yet."""
    if not (folder / FILE_NAME).exists():
        advice = "Run `loader pull` first, or check LOADER_DATA_DIR."
        raise LoaderError(Code.WAREHOUSE_UNREADABLE, f"{folder} has no warehouse.", advice=advice)
    return folder


def connect(path: Path, wait_seconds: float = 0, read_only: bool = False) -> Connection:
    # DuckDB would misplace its write-ahead log, or the file itself.
    if set("?\\") & set("".join(path.resolve().parts[1:])):
        cause = "DuckDB cannot keep a database in a folder with ? or \\ in its name."
        raise LoaderError(Code.WAREHOUSE_UNREADABLE, cause, file=str(path))
    config = {
        "memory_limit": os.environ.get("LOADER_MEMORY_LIMIT", "512MB"),
        # Every raw row has its row number, so the stored order does not matter.
        "preserve_insertion_order": "false",
        # A backlog checkpoints once at its end, not every few packages.
        "checkpoint_threshold": "128MB",
        # Raw is append-only: merging its row groups would only compress old rows again.
        "max_vacuum_tasks": "0",
        "write_buffer_row_group_count": "1",
        "autoinstall_known_extensions": "false",
    }
    waiting = tenacity.Retrying(
        retry=tenacity.retry_if_exception(_is_locked),
        stop=tenacity.stop_after_delay(wait_seconds),
        wait=tenacity.wait_fixed(0.2),
        reraise=True,
    )
    try:
        connection = waiting(duckdb.connect, str(path), read_only=read_only, config=config)
    except duckdb.Error as problem:  # No rows are involved yet, so its text is safe to show.
        from loader.base.failures import destination_failure, tells_of_a_full_disk

        if _is_locked(problem):
            cause = f"Another program still has the warehouse open after {wait_seconds:g} s."
            raise LoaderError(Code.WAREHOUSE_BUSY, cause, file=str(path)) from None
        if tells_of_a_full_disk(problem):
            raise destination_failure(problem) from None
        cause = f"DuckDB cannot open the file: {str(problem).splitlines()[0]}"
        raise LoaderError(Code.WAREHOUSE_UNREADABLE, cause, file=str(path)) from None
    connection.execute("set enable_progress_bar = false; set global TimeZone = 'UTC'")
    return connection


def format_version(connection: Connection) -> int:
    try:
        [(version,)] = connection.execute("select max(version) from ops.format").fetchall()
    except duckdb.CatalogException:
        return 0
    if version > len(MIGRATIONS):
        cause = (
            f"The warehouse has format {version}; this Bridgehead reads up to {len(MIGRATIONS)}."
        )
        raise LoaderError(Code.WAREHOUSE_FORMAT_NEWER, cause)
    return int(version)


def migrate(connection: Connection, up_to: int | None = None) -> None:
    version = format_version(connection)
    with transaction(connection):
        for number, script in enumerate(MIGRATIONS[version:up_to], version + 1):
            connection.execute(script.read_text("utf-8"))
            insert(connection, "ops.format", {"version": number})
            if number == 3 and version:
                from loader.warehouse import old_closes

                old_closes.freeze(connection)


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """Commit on success; roll back on any failure, Ctrl-C and a failed commit included."""
    connection.execute("begin")
    try:
        yield
        connection.execute("commit")
    except BaseException:
        with suppress(duckdb.Error):
            connection.execute("rollback")
        raise


def rows(connection: Connection, query: str, *parameters: object) -> list[dict[str, Any]]:
    found = connection.execute(query, parameters).fetchall()
    names = [column[0] for column in connection.description or []]
    return [dict(zip(names, row, strict=True)) for row in found]


def insert(connection: Connection, table: str, *rows: Mapping[str, object]) -> None:
    if rows:
        values = ", ".join([f"({', '.join('?' * len(rows[0]))})"] * len(rows))
        connection.execute(
            f"insert into {table} ({sql.names(rows[0])}) values {values}",
            [value for row in rows for value in row.values()],
        )


def next_number(connection: Connection, column: str, table: str) -> int:
    query = f"select coalesce(max({column}), 0) + 1 from {table}"
    return int(connection.execute(query).fetchall()[0][0])


def _is_locked(problem: BaseException) -> bool:
    signs = ("Conflicting lock", "Could not set lock", "already open in", "by another process")
    return isinstance(problem, duckdb.IOException) and any(sign in str(problem) for sign in signs)
