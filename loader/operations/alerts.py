"""Tells each address of an incident once, and once of its end.

The record is a file, since the incident may be that the warehouse cannot be written.
"""

from __future__ import annotations

import hashlib
from collections.abc import Collection
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from filelock import FileLock

from loader import files
from loader.errors import Code, LoaderError
from loader.operations import addresses, incidents, snapshot
from loader.operations.night import Night
from loader.settings import Settings

FILE_NAME = "alerts.json"


class Record(msgspec.Struct):
    standing: list[incidents.Incident] = []
    # For each address, by its hash: the titles of the incidents that it believes are open.
    told: dict[str, list[str]] = {}
    # When the last run ended, and its failure if that was no one source's. For `loader status`.
    run_ended_at: datetime | None = None
    run_error: str | None = None


def read(folder: Path) -> Record:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / FILE_NAME).read_bytes(), type=Record)
    return Record()


def tell(night: Night, source_names: Collection[str], settings: Settings, folder: Path) -> None:
    """Send what is news. An address that cannot be reached is told after the next run."""
    path, now = folder / FILE_NAME, datetime.now(UTC)
    with ExitStack() as stack:
        with suppress(OSError):
            files.make_private(folder)
            stack.enter_context(files.writing_in(folder))
            stack.enter_context(FileLock(path.with_suffix(".lock"), timeout=120))
        record, state = read(folder), snapshot.last_saved(folder)
        record.run_ended_at, record.run_error = now, str(night.error) if night.error else None
        record.standing = incidents.after(
            night, record.standing, source_names, state, settings, now
        )
        # With nowhere to count runs, as on a full disk, a failure could never come to be repeated.
        threshold = settings.alerts.repeated_after_runs if _save(record, path) else 1
        current = {i.title: i.message for i in record.standing if i.is_worth_telling(threshold)}

        unreached = []
        for number, address in enumerate(addresses.listed(settings), 1):
            key = hashlib.sha256(address.encode()).hexdigest()[:16]
            told = record.told.get(key, [])
            opened = {title: text for title, text in current.items() if title not in told}
            ended = [t for t in told if t not in {incident.title for incident in record.standing}]
            if not opened and not ended:
                continue
            if addresses.send(address, *_worded(opened, ended), is_bad=bool(opened)):
                record.told[key] = [title for title in [*told, *opened] if title not in ended]
                _save(record, path)
            else:
                unreached.append(number)
    refuse_unreached(unreached)


def refuse_unreached(numbers: list[int]) -> None:
    if numbers:
        cause = "An alert address is malformed, or did not take the message."
        raise LoaderError(Code.ALERT_UNDELIVERED, cause, address=", ".join(map(str, numbers)))


def _worded(opened: dict[str, str], ended: list[str]) -> tuple[str, str]:
    first, *others = opened or [f"recovered from {title}" for title in ended]
    more = f" (and {len(others)} more)" if others else ""
    paragraphs = [f"{title}\n{message}" for title, message in opened.items()]
    paragraphs += [f"Recovered: {title}" for title in ended]
    return f"Bridgehead: {first}{more}", "\n\n".join(paragraphs)


def _save(record: Record, path: Path) -> bool:
    with suppress(OSError):
        files.write_whole(path, msgspec.json.encode(record))
        return True
    return False
