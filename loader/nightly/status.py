"""`loader status`: works out from a snapshot what needs attention."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import msgspec

from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.collect.receiver import store as receiver
from loader.nightly import alerts, lateness, overdue, snapshot
from loader.pull.held import store as held
from loader.warehouse import database


class SourceStatus(snapshot.SourceState):
    next_due_at: datetime | None = None
    days_to_expiry: int | None = None
    is_retired: bool = False
    # The packages that wait in the data folder. One whose ID could not be read is null.
    held_packages: list[str | None] = msgspec.field(default_factory=list)
    problems: list[str] = msgspec.field(default_factory=list)


class InboxStatus(msgspec.Struct):
    name: str
    kind: str
    collected_at: datetime | None
    problems: list[str]


class Status(msgspec.Struct):
    healthy: bool
    # While a program holds the warehouse, the state is the one saved at `as_of`.
    is_busy: bool
    as_of: datetime
    problems: list[str]
    sources: list[SourceStatus]
    imports_waiting: int
    inboxes: list[InboxStatus]
    inputs: list[overdue.ExpectedInput]
    # The webhooks and uploads that were acknowledged, and are not imported yet.
    messages_waiting: dict[receiver.Name, int]
    backed_up_at: datetime | None
    are_exports_stopped: bool


def check(settings: Settings, folder: Path, now: datetime) -> Status:
    state, is_busy = _current_state(folder, now)
    sources, in_use = [], _sources_in_use(state, settings)
    for name in sorted({*state.sources, *in_use}):
        known = state.sources.get(name, snapshot.SourceState(name))
        source = SourceStatus(**msgspec.structs.asdict(known), is_retired=name not in in_use)
        source.held_packages = [copy.record.package_id for copy in held.packages(folder, name)]
        if not source.is_retired:
            source.next_due_at = lateness.next_due(source)
            if not _is_next_held(source):
                source.days_to_expiry = lateness.days_to_expiry(source, now)
            source.problems = list(_problems(source, settings, now, is_busy))
        sources.append(source)

    problems = []
    run = alerts.read(folder)
    # A run's failure is shown until a later run, or `loader publish`, succeeds.
    is_fixed = state.published_at and run.run_ended_at and state.published_at > run.run_ended_at
    if run.run_error and not is_fixed and not is_busy:
        problems.append(run.run_error)
    elif state.build_has_failed:
        problems.append("The last dbt build failed.")
    if not sources and not is_busy:
        problems.append("Nothing is loaded. Run `loader pull`.")
    was_published = any(source.published_cursor for source in sources)
    if was_published and not settings.publish.file(folder).exists():
        problems.append("The published file is missing. Run `loader publish`.")
    inboxes = [_inbox(name, inbox.kind, run) for name, inbox in settings.inboxes.items()]
    inputs = overdue.expected(state, run.inboxes, settings, now)
    others = [s.problems for s in sources] + [inbox.problems for inbox in inboxes]
    healthy = not (problems or any(others) or any(expected.problem for expected in inputs))
    return Status(
        healthy=healthy,
        is_busy=is_busy,
        as_of=state.taken_at,
        problems=problems,
        sources=sources,
        imports_waiting=state.imports_waiting,
        inboxes=inboxes,
        inputs=inputs,
        messages_waiting=receiver.waiting_counts(folder),
        backed_up_at=state.backed_up_at,
        are_exports_stopped=state.are_exports_stopped,
    )


def _current_state(folder: Path, now: datetime) -> tuple[snapshot.Snapshot, bool]:
    """The state, and whether another program is using the warehouse. It never waits."""
    if not (folder / database.FILE_NAME).exists():
        return snapshot.Snapshot(now), False
    try:
        with database.sole_writer(folder), database.opened(folder, read_only=True) as connection:
            return snapshot.take(connection), False
    except LoaderError as error:
        if error.code is not Code.WAREHOUSE_BUSY:
            raise
    return snapshot.last_saved(folder), True


def _inbox(name: str, kind: str, run: alerts.AlertState) -> InboxStatus:
    if not (known := run.inboxes.get(name)):
        return InboxStatus(name, kind, None, ["It has never been collected."])
    return InboxStatus(name, kind, known.collected_at, [i.message for i in known.standing])


def _is_next_held(source: SourceStatus) -> bool:
    """Whether the loader has its own copy of the refused package, which then cannot expire."""
    if not source.held_packages or not source.attempts:
        return False
    last = source.attempts[0]
    if last.package_id:
        return last.package_id in source.held_packages
    return last.error_code in (Code.MANIFEST_INVALID.name, Code.SCHEMA_VERSION_UNSUPPORTED.name)


def _problems(
    source: SourceStatus, settings: Settings, now: datetime, is_busy: bool
) -> Iterator[str]:
    last = source.attempts[0] if source.attempts else None
    if last and last.error_message:
        yield last.error_message
    late = lateness.warning(source, now, settings.alerts.late_after_hours)
    if late and not _is_next_held(source):
        yield late
    if source.held_packages and not (last and last.error_message) and not is_busy:
        yield "Held packages are not loaded yet. Run `loader pull`."
    if is_busy:  # The remaining problems are normal while a run is under way.
        return
    if not last:
        yield "It has never been pulled."
    elif last.processing_result in ("started", "interrupted"):
        yield "The last pull was interrupted."
    if source.built_cursor != source.landed_cursor:
        yield "Landed packages are not built yet."
    elif source.published_cursor not in (None, source.landed_cursor):
        yield "Landed packages are not published yet."


def _sources_in_use(state: snapshot.Snapshot, settings: Settings) -> set[str]:
    """The sources that are set up or, with none in loader.toml, those that have ever loaded."""
    if settings.sources:
        return set(settings.chosen_sources(None, None))
    return {name for name, s in state.sources.items() if s.landed_cursor} or set(state.sources)
