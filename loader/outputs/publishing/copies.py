"""Passes the published file on to PostgreSQL and to the nightly files, where these are set up.

`ops.audit` records when a copy may hold personal data, so that an erasure knows of it.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.base.extras import missing_extra
from loader.base.failures import as_error
from loader.base.settings import Settings
from loader.outputs.publishing import contents
from loader.warehouse import audit, blankings, database
from loader.warehouse.database import Connection

POSTGRES, FILES = "PostgreSQL", "the nightly files"
Sender = Callable[[Connection, Settings, Path], str]


@dataclass(frozen=True)
class Copy:
    destination: str
    # Such as `1,204 rows`.
    sent: str | None
    error: LoaderError | None = None


def behind_erasure(connection: Connection) -> list[str]:
    """The copies that may hold personal data which has since been blanked here."""
    current = (None, blankings.latest(connection))
    return [name for name, blanked in _recorded(connection).items() if blanked not in current]


def refresh(settings: Settings, folder: Path, only: Collection[str] | None = None) -> list[Copy]:
    """One copy's failure does not hold back the other."""
    senders: dict[str, Sender] = {}
    if _postgres_url():
        senders[POSTGRES] = _to_postgres
    if settings.publish.files and set(settings.publish.files.include) - {"report"}:
        senders[FILES] = _to_files
    if not senders or not settings.publish.file(folder).exists():
        return []
    with database.sole_writer(folder, settings.warehouse.wait_seconds):
        return [
            _refresh(destination, send, settings, folder)
            for destination, send in senders.items()
            if only is None or destination in only
        ]


def _refresh(destination: str, send: Sender, settings: Settings, folder: Path) -> Copy:
    opened = partial(database.opened, folder, settings.warehouse.wait_seconds)
    progress.say(f"Updating {destination}")
    try:
        with opened() as connection:
            recorded = _recorded(connection).get(destination)
        with contents.opened(settings.publish.file(folder), folder) as file:
            [(blanked,)] = file.execute("select min(blanked) from meta.marts").fetchall()
            if blanked is not None and recorded is None:
                if not settings.publish.personal_data:
                    cause = "The published file still has the personal data that you turned off."
                    raise LoaderError(Code.BUILD_REQUIRED, cause)
                with opened() as connection:  # An erasure must know, even if this run is killed.
                    audit.record(connection, "copy", destination=destination, blanked=blanked)
                recorded = blanked
            sent = send(file, settings, folder)
        if recorded != blanked:
            with opened() as connection:
                audit.record(connection, "copy", destination=destination, blanked=blanked)
    except Exception as problem:
        return Copy(destination, None, as_error(problem).at(destination=destination))
    return Copy(destination, sent)


def _recorded(connection: Connection) -> dict[str, str | None]:
    """For each copy, the last blanking that has reached it, or None if it has no personal data."""
    query = "select details ->> 'destination', details ->> 'blanked' from ops.audit"
    return dict(
        connection.execute(f"{query} where action = 'copy' order by occurred_at").fetchall()
    )


def _postgres_url() -> str:
    return os.environ.get("LOADER_PUBLISH_POSTGRES", "").strip()


def _to_postgres(file: Connection, settings: Settings, folder: Path) -> str:
    try:
        from loader.outputs.publishing.postgres import sending
    except ImportError:
        raise missing_extra("postgres") from None
    count = sending.send(file, _postgres_url(), settings.publish.postgres_prefix, folder)
    return progress.counted(count, "row")


def _to_files(file: Connection, settings: Settings, folder: Path) -> str:
    from loader.outputs.publishing import nightly_files

    plan = settings.publish.files
    count = nightly_files.refresh(file, plan, settings, folder) if plan else 0
    return progress.counted(count, "file")
