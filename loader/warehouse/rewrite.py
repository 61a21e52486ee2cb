"""Replaces a DuckDB file with a fresh copy: nothing else frees or wipes its deleted rows."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from loader.base import scratch, sql
from loader.warehouse import audit, database
from loader.warehouse.database import Connection

# Rewriting at this growth keeps the file under twice its fresh size, at a cost that stays
# proportional to the growth itself.
GROWTH = 1.5
# BI drivers embed DuckDB 1.x, which cannot open a file in the default format of 2.0.
# A file keeps the storage version that it was created with.
FOR_OLDER_CLIENTS = "(storage_version 'v1.2.0')"


@contextmanager
def attached(connection: Connection, path: Path, name: str, options: str = "") -> Iterator[None]:
    connection.execute(f"attach {sql.text(str(path))} as {name} {options}")
    try:
        yield
        connection.execute(f"checkpoint {name}")
    finally:
        with suppress(duckdb.Error):
            connection.execute(f"detach {name}")


def swap(draft: Path, target: Path) -> None:
    """Replace `target` with a closed database. A reader of the old file can keep reading it."""
    # The old file's write-ahead log and temporary files must never be applied to the new one.
    target.with_name(f"{target.name}.wal").unlink(missing_ok=True)
    shutil.rmtree(target.with_name(f"{target.name}.tmp"), ignore_errors=True)
    try:
        draft.replace(target)
    except PermissionError:
        # Windows will not replace an open file, but may move it: into the draft's scratch folder.
        # The file is then missing for a moment, which is too risky for the warehouse itself.
        if target.name == database.FILE_NAME:
            raise
        target.rename(draft.with_name("previous"))
        draft.replace(target)


def compact(folder: Path, wait_seconds: float, reason: str) -> None:
    with database.sole_writer(folder, wait_seconds), scratch.folder(folder) as work:
        draft = work / database.FILE_NAME
        with database.opened(folder, wait_seconds) as connection:
            connection.execute("checkpoint")
            [(current,)] = connection.execute("select current_database()").fetchall()
            with attached(connection, draft, "fresh"):
                connection.execute(f"copy from database {sql.name(current)} to fresh")
        with database.connect(draft) as fresh:
            audit.record(fresh, "compact", reason=reason, size_bytes=draft.stat().st_size)
        swap(draft, folder / database.FILE_NAME)


def compact_if_grown(folder: Path, wait_seconds: float) -> None:
    with database.opened(folder, wait_seconds) as connection:
        [(baseline,)] = connection.execute(
            """
            select arg_max((details ->> 'size_bytes')::bigint, occurred_at)
            from ops.audit where action in ('compact', 'measure')
            """
        ).fetchall()
        if baseline is None:
            used = "select used_blocks * block_size from pragma_database_size()"
            [(baseline,)] = connection.execute(used).fetchall()
            audit.record(connection, "measure", size_bytes=baseline)
    if (folder / database.FILE_NAME).stat().st_size > GROWTH * baseline:
        compact(folder, wait_seconds, "growth")
