"""Alerts each address once when an incident opens, and once when it ends.

The state is kept in a file, since the incident may be that the warehouse cannot be written.
"""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from filelock import FileLock

from loader.base import files, notifications
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.collect.inboxes.results import InboxResult
from loader.nightly import inbox_health, incidents, overdue, snapshot
from loader.nightly.night import Night

FILE_NAME = "alerts.json"


class AlertState(msgspec.Struct):
    # The open incidents of the sources and of the run as a whole.
    standing: list[incidents.Incident] = []
    # For each address, by its hash: the titles of the open incidents that it was alerted to.
    told: dict[str, list[str]] = {}
    # For `loader status`: when the last run ended, and any error that was not a single source's.
    run_ended_at: datetime | None = None
    run_error: str | None = None
    inboxes: dict[str, inbox_health.InboxHealth] = {}
    overdue: list[incidents.Incident] = []

    @property
    def every_incident(self) -> list[incidents.Incident]:
        of_inboxes = [incident for inbox in self.inboxes.values() for incident in inbox.standing]
        return [*self.standing, *of_inboxes, *self.overdue]


def read(folder: Path) -> AlertState:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / FILE_NAME).read_bytes(), type=AlertState)
    return AlertState()


def tell(night: Night, source_names: Collection[str], settings: Settings, folder: Path) -> None:
    with _telling(settings, folder) as record:
        now, state = datetime.now(UTC), snapshot.last_saved(folder)
        error = night.error or next(iter(night.delivery_errors), None)
        record.run_ended_at, record.run_error = now, str(error) if error else None
        record.standing = incidents.after(
            night, record.standing, source_names, state, settings, now
        )
        if night.collections is not None:
            _note_inputs(record, night.collections, settings, folder)


def note_failure(error: LoaderError, settings: Settings, folder: Path) -> None:
    """Have `loader status` show a failure of `loader publish`, as it does one of a run."""
    with _telling(settings, folder) as record:
        record.run_ended_at, record.run_error = datetime.now(UTC), str(error)


def tell_of_refusals(errors: list[LoaderError], settings: Settings) -> None:
    """`loader send` may run unattended. A refusal is its own alert, and opens no incident."""
    refusals = [str(error) for error in errors if error.code is Code.LEDGER_REFUSED]
    message = f"Bridgehead: {incidents.CONDITIONS[Code.LEDGER_REFUSED]}", "\n\n".join(refusals)
    listed = enumerate(notifications.listed(settings) if refusals else [], 1)
    refuse_unreached([n for n, to in listed if not notifications.send(to, *message, is_bad=True)])


def tell_of_inputs(collections: list[InboxResult], settings: Settings, folder: Path) -> None:
    with _telling(settings, folder) as record:
        _note_inputs(record, collections, settings, folder)


def _note_inputs(
    record: AlertState, collections: list[InboxResult], settings: Settings, folder: Path
) -> None:
    now, state = datetime.now(UTC), snapshot.last_saved(folder)
    record.inboxes = inbox_health.after(collections, record.inboxes, settings, now)
    record.overdue = overdue.incidents(overdue.expected(state, record.inboxes, settings, now))


@contextmanager
def _telling(settings: Settings, folder: Path) -> Iterator[AlertState]:
    """Let the caller update the state, then send what changed. A failed send is retried later."""
    path = folder / FILE_NAME
    with ExitStack() as stack:
        with suppress(OSError):
            files.make_private(folder)
            stack.enter_context(files.writing_in(folder))
            stack.enter_context(FileLock(path.with_suffix(".lock"), timeout=120))
        record = read(folder)
        yield record
        # If the state cannot be saved, as on a full disk, failures cannot be counted: alert now.
        threshold = settings.alerts.repeated_after_runs if _save(record, path) else 1
        standing = {incident.title: incident for incident in record.every_incident}

        unreached = []
        everyone = [
            a for o in (None, *settings.imports.owners) for a in notifications.listed(settings, o)
        ]
        for number, address in enumerate(everyone, 1):
            key = hashlib.sha256(address.encode()).hexdigest()[:16]
            told = record.told.get(key, [])
            opened = {
                title: incident.message
                for title, incident in standing.items()
                if title not in told
                and incident.is_worth_telling(threshold)
                and address in notifications.listed(settings, incident.owner)
            }
            ended = [title for title in told if title not in standing]
            if not opened and not ended:
                continue
            if notifications.send(address, *_worded(opened, ended), is_bad=bool(opened)):
                record.told[key] = [title for title in [*told, *opened] if title not in ended]
                _save(record, path)
            else:
                unreached.append(number)
    refuse_unreached(unreached)


def refuse_unreached(numbers: list[int]) -> None:
    if numbers:
        cause = "An alert could not be sent. The address is malformed, or the service refused it."
        raise LoaderError(Code.ALERT_UNDELIVERED, cause, address=", ".join(map(str, numbers)))


def _worded(opened: dict[str, str], ended: list[str]) -> tuple[str, str]:
    first, *others = opened or [f"recovered from {title}" for title in ended]
    more = f" (and {len(others)} more)" if others else ""
    paragraphs = [f"{title}\n{message}" for title, message in opened.items()]
    paragraphs += [f"Recovered: {title}" for title in ended]
    return f"Bridgehead: {first}{more}", "\n\n".join(paragraphs)


def _save(record: AlertState, path: Path) -> bool:
    with suppress(OSError):
        files.write_whole(path, msgspec.json.encode(record))
        return True
    return False
