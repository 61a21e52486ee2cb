"""How far each source is loaded. A copy is kept in a file, for when the warehouse is locked."""

from __future__ import annotations

from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

import msgspec

from loader.base import files
from loader.dbt_runner import builds
from loader.warehouse import database
from loader.warehouse.database import Connection

FILE_NAME = "status.json"

_SOURCES = """
    select
        source_name as name,
        arg_max(organization_id, load_id) as organization_id,
        arg_max(package_id, load_id) as package_id,
        max(period_end) as landed_cursor,
        max(period_end) filter (load_id <= $1) as built_cursor,
        max(period_end) filter (
            load_id <= (select arg_max(load_id, publication_id) from ops.publications)
        ) as published_cursor,
        arg_max_null(timeZone, load_id) filter (organizationId is not null) as time_zone,
        arg_max(source_count, load_id) as source_count,
        arg_max(loaded_count, load_id) as loaded_count
    from ops.packages
    left join raw.organization on _load_id = load_id and _row = 1
    left join (
        select load_id, sum(source_count) as source_count, sum(loaded_count) as loaded_count
        from ops.package_files group by load_id
    ) using (load_id)
    group by source_name
"""
_ATTEMPTS = """
    select * from ops.attempts
    qualify row_number() over (partition by source_name order by attempt_id desc) <= 3
    order by attempt_id desc
"""
_ARRIVALS = """
    select organization_id, kind, list_sort(list(distinct created_at::date))[-100:] as days
    from ops.import_runs
    where status in ('staged', 'committed') and reverses_run_id is null and not {is_reversed}
    group by all order by all
"""


class Attempt(msgspec.Struct):
    started_at: datetime
    package_id: str | None
    period_end: datetime | None
    processing_result: str
    error_code: str | None
    error_message: str | None


class SourceState(msgspec.Struct):
    name: str
    organization_id: str | None = None
    time_zone: str | None = None
    landed_cursor: datetime | None = None
    built_cursor: datetime | None = None
    published_cursor: datetime | None = None
    # The last package, and its counts.
    package_id: str | None = None
    source_count: int | None = None
    loaded_count: int | None = None
    attempts: list[Attempt] = []


class Arrivals(msgspec.Struct):
    organization_id: str
    kind: str
    # The latest days, in UTC, on which a file was imported. Oldest first.
    days: list[date]


class Snapshot(msgspec.Struct):
    taken_at: datetime
    sources: dict[str, SourceState] = {}
    build_has_failed: bool = False
    published_at: datetime | None = None
    imports_waiting: int = 0
    arrivals: list[Arrivals] = []
    backed_up_at: datetime | None = None
    are_exports_stopped: bool = False


def take(connection: Connection) -> Snapshot:
    snapshot = Snapshot(datetime.now(UTC))
    version = database.format_version(connection)
    attempts = database.rows(connection, _ATTEMPTS) if version else []
    if not attempts:
        return snapshot
    build = builds.last(connection)
    for row in database.rows(connection, _SOURCES, build.passed_load_id):
        snapshot.sources[row["name"]] = msgspec.convert(row, SourceState)
    for row in attempts:
        source = snapshot.sources.setdefault(row["source_name"], SourceState(row["source_name"]))
        source.attempts.append(msgspec.convert(row, Attempt))
    snapshot.build_has_failed = build.has_failed
    [(snapshot.published_at,)] = connection.execute(
        "select max(published_at) from ops.publications"
    ).fetchall()
    [(snapshot.backed_up_at, was_restored)] = connection.execute(
        "select max(occurred_at) filter (action = 'backup'), bool_or(action = 'restore') "
        "from ops.audit"
    ).fetchall()
    if was_restored:
        from loader.outputs.accounting import resuming

        owners = {source.organization_id for source in snapshot.sources.values()} - {None}
        snapshot.are_exports_stopped = any(resuming.is_stopped(connection, x) for x in owners)
    # Looking does not migrate a warehouse, and format 1 has no imports.
    if version > 1 and database.rows(connection, "select 1 from ops.import_runs limit 1"):
        from loader.base.dbt_sql import IS_REVERSED

        [(snapshot.imports_waiting,)] = connection.execute(
            "select count(*) from ops.import_runs where status = 'staged'"
        ).fetchall()
        arrivals = database.rows(connection, _ARRIVALS.format(is_reversed=IS_REVERSED))
        snapshot.arrivals = [Arrivals(**row) for row in arrivals]
    return snapshot


def save(folder: Path, wait_seconds: float) -> None:
    with database.opened(folder, wait_seconds) as connection:
        write(connection, folder)


def write(connection: Connection, folder: Path) -> None:
    files.write_whole(folder / FILE_NAME, msgspec.json.encode(take(connection)))


def last_saved(folder: Path) -> Snapshot:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / FILE_NAME).read_bytes(), type=Snapshot)
    return Snapshot(datetime.now(UTC))
